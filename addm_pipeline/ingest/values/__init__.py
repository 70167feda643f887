"""Turning columns of text into numbers, dates and booleans."""
