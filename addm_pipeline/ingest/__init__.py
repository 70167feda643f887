"""Source files and databases, read into typed Parquet tables."""
