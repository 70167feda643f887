-- A customer who is listed twice would have each order counted twice.
SELECT customers.name, sum(orders.total_eur) AS revenue_eur
FROM orders
JOIN customers USING (customer_id)
WHERE orders.status = 'delivered'
GROUP BY customers.name;
