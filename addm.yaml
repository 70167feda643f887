version: 1

behavior:
  default_mode: balanced

evidence:
  as_of: 2026-01-01

schedule: "0 6 * * *"
