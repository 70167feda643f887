version: 1

evidence:
  as_of: 2026-01-01  # the data is made up, so its date is fixed; use `today` with your own
  entities: {table: channels, entity_id: channel_id}
  items: {table: violations, item_id: violation_id, entity_id: channel_id, date: happened_at}
