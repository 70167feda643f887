"""Keys and foreign keys, found from values and names."""
