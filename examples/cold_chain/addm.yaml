version: 1

evidence:
  as_of: 2026-01-01  # the data is made up, so its date is fixed; use `today` with your own
  entities: {table: fridges, entity_id: fridge_id}
  items: {table: readings, item_id: reading_id, entity_id: fridge_id, date: happened_at}
