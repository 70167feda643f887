"""What a dbt project says of its tables. Only its manifest is read, so dbt need not be installed."""
