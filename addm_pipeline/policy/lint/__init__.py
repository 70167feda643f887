"""Checks on policies, for their authors."""
