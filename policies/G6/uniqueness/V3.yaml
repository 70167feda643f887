# Recency: novelty wears off, and is gone once diners find the same thing everywhere.
policy_id: G6_uniqueness_V3
extends: G6_uniqueness_V2
aliases: [G6d]

normative:
  scoring:
    recency_rules:
      - {max_age_years: 2, factor: 1}
      - factor: 0.6
        discard_when:
          filter: {account_type: firsthand, distinctiveness: interchangeable}
          min_count: 3
          max_age_years: 2

examples:
  - name: Others have caught up
    items:
      - {values: {account_type: firsthand, distinctiveness: one_of_a_kind}, count: 5, age_years: 4}
      - {values: {account_type: firsthand, distinctiveness: interchangeable}, count: 3}
    verdict: Generic
    score: -6
  - name: Novel some years ago
    items:
      - {values: {account_type: firsthand, distinctiveness: one_of_a_kind}, count: 3, age_years: 4}
    verdict: Differentiated
    score: 9
  - name: Still unmatched
    items:
      - {values: {account_type: firsthand, distinctiveness: one_of_a_kind}, count: 4, age_years: 4}
    verdict: Highly Unique
    score: 12
