version: 1

evidence:
  as_of: 2026-01-01  # the data is made up, so its date is fixed; use `today` with your own
  entities: {table: sellers, entity_id: seller_id}
  items: {table: sales, item_id: sale_id, entity_id: seller_id, date: happened_at}
