select delivery_id, cafe_id as recipient, delivered_on, status, fee
from {{ ref('deliveries') }}
