"""A policy in natural language."""
