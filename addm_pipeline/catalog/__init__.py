"""What is known about each table and column: its type, profile, keys and place in the lineage."""
