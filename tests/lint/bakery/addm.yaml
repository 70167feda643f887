sources:
  - {path: bakery.duckdb, dbt: target/manifest.json}
