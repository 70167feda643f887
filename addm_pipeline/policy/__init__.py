"""Term libraries and policies, compiled to prompts and verdicts."""
