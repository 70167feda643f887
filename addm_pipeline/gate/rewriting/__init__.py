"""Writes rules into a query. The checks make their alternatives with the same edits, so a rule gives what was offered."""
