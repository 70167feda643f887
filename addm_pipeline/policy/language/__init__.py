"""What authors write: terms, filters, conditions and policies, and how their files are loaded."""
