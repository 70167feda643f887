"""Models as judges of items, and the scoring of their verdicts."""
