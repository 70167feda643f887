version: 1
rules:
  # The till records what the customer paid.
  - {column: orders.total_eur, unit: EUR}
  - {column: fees.fee_amount, unit: CHF, reason: Billed from Basel, by: analyst, at: "2026-12-25T11:44:59Z"}
  - {waive: total_rows, target: "column:budget.cost_eur", reason: Total is a supplier, by: analyst, at: "2026-12-25T11:44:59Z"}
