{{ config(materialized='table') }}

with totals as (
    select
        delivery_id,
        {% for product in ['rye', 'bun', 'tart'] -%}
        {{ units_of(product) }} as {{ product }}_units,
        {% endfor -%}
        sum(amount_eur) as amount_eur
    from {{ ref('stg_lines') }}
    group by delivery_id
)

select d.delivery_id, d.recipient, d.delivered_on, d.status, d.fee, t.amount_eur
from {{ ref('stg_deliveries') }} d
left join totals t using (delivery_id)
