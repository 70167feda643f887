-- A repeated customer would count that customer's orders twice.
SELECT customers.segment, sum(orders.total_eur) AS revenue_eur
FROM orders
JOIN customers USING (customer_id)
WHERE orders.status = 'delivered'
GROUP BY customers.segment;
