"""What users write in addm.yaml and rules.yaml."""
