"""Writes rules into a query. The checks make their alternatives with the same edits, so the two agree."""
