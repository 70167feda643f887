"""Decides whether a question needs retrieval."""
