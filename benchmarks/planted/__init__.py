"""Plants mistakes in correct queries, over made-up schemas and in many shapes of SQL."""
