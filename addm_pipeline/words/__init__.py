"""Splitting and stemming the names of tables and columns, and the vocabularies that give them meaning."""
