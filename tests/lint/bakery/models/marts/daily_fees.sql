{{ config(materialized='incremental', unique_key='delivered_on') }}

select d.delivered_on, sum(d.fee) as fees
from {{ ref('fct_deliveries') }} d
where d.status = 'accepted'
{% if is_incremental() %}
  and d.delivered_on > (select max(delivered_on) from {{ this }})
{% endif %}
group by d.delivered_on
