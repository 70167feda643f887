# Recency: the last full year of seasons counts in full, and what came before for little.
policy_id: G5_capacity_V3
extends: G5_capacity_V2
aliases: [G5d]

normative:
  scoring:
    recency_rules:
      - {max_age_days: 400, factor: 1}
      - {max_age_days: 800, factor: 0.3}
      - factor: 0

examples:
  - name: Last year's holiday rush still counts
    items:
      - {values: {account_type: firsthand, coping: collapsed, crowd_level: packed}, age_days: 380}
    verdict: Needs Improvement
    score: -8
  - name: The rush before that counts for little
    items:
      - {values: {account_type: firsthand, coping: collapsed, crowd_level: packed}, age_days: 745}
    verdict: Satisfactory
    score: -2.4
  - name: Early troubles are forgotten
    items:
      - {values: {account_type: firsthand, coping: collapsed, crowd_level: packed}, count: 2, age_years: 3}
      - {values: {account_type: firsthand, coping: seamless, crowd_level: packed}, count: 2}
    verdict: Excellent
    score: 10
