"""A DuckDB warehouse that knows how far it can be trusted."""
