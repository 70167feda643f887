"""Gates the SQL that a team ships: files of queries, and dbt models."""
