# Recency: routines are quick to fix, so each half year halves the weight.
policy_id: G5_execution_V3
extends: G5_execution_V2
aliases: [G5h]

normative:
  scoring:
    recency_rules:
      - {max_age_years: 0.5, factor: 1}
      - {max_age_years: 1, factor: 0.5}
      - {max_age_years: 1.5, factor: 0.25}
      - factor: 0.125

examples:
  - name: A lost order last month
    items:
      - {values: {account_type: firsthand, order_accuracy: never_arrived, recovery: unresolved}, age_days: 30}
    verdict: Needs Improvement
    score: -8
  - name: The same, a year ago
    items:
      - {values: {account_type: firsthand, order_accuracy: never_arrived, recovery: unresolved}, age_years: 1}
    verdict: Satisfactory
    score: -4
  - name: Accurate lately, after a bad start
    items:
      - {values: {account_type: firsthand, order_accuracy: never_arrived, recovery: unresolved}, age_years: 2}
      - {values: {account_type: firsthand, order_accuracy: exact, order_kind: customised}, count: 3}
    verdict: Excellent
    score: 8
