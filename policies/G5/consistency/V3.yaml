# Recency: a long record is the point, so the past keeps much of its weight until regulars report a change.
policy_id: G5_consistency_V3
extends: G5_consistency_V2
aliases: [G5l]

normative:
  scoring:
    recency_rules:
      - {max_age_years: 1, factor: 1}
      - {max_age_years: 4, factor: 0.75}
      - factor: 0.5
        discard_when:
          filter: {account_type: firsthand, visit_history: regular, steadiness: [improved, declined]}
          min_count: 2
          max_age_years: 1

examples:
  - name: A recent decline voids an old good record
    items:
      - {values: {account_type: firsthand, visit_history: regular, steadiness: steady}, count: 5, age_years: 6}
      - {values: {account_type: firsthand, visit_history: regular, steadiness: declined}, count: 2}
    verdict: Needs Improvement
    score: -12
  - name: Old unevenness still counts
    items:
      - {values: {account_type: firsthand, visit_history: repeat, steadiness: erratic}, count: 3, age_years: 2}
    verdict: Satisfactory
    score: -4.5
  - name: An old good record stands
    items:
      - {values: {account_type: firsthand, visit_history: regular, steadiness: steady}, count: 4, age_years: 6}
    verdict: Excellent
    score: 8
