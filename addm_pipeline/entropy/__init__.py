"""Column profiles, compound risks and readiness."""
