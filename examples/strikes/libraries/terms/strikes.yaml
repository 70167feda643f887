SEVERITY:
  name: Severity
  column: severity
  values: [minor, severe]

OVERTURNED:
  name: Overturned
  description: The channel appealed, and won
  type: boolean
  column: overturned
  default: false
