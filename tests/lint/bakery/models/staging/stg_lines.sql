{{ config(materialized='ephemeral') }}

select delivery_id, product, quantity, quantity * unit_price_eur as amount_eur
from {{ ref('delivery_lines') }}
where quantity > 0
