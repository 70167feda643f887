"""Immutable files, atomic publishing and the journal."""
