"""What users declare about their data in rules.yaml. Each module of `kinds` holds all there is to one kind of rule."""
