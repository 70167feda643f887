-- An order that is exported twice would count its items twice.
SELECT order_items.product, sum(order_items.quantity) AS units
FROM order_items
JOIN orders USING (order_id)
WHERE orders.status = 'delivered'
GROUP BY order_items.product;
