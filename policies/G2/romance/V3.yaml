# Recency: a room keeps its mood for years, so dates fade slowly.
policy_id: G2_romance_V3
extends: G2_romance_V2
aliases: [G2d]

normative:
  scoring:
    recency_rules:
      - {max_age_years: 2, factor: 1}
      - {max_age_years: 5, factor: 0.5}
      - factor: 0.2

examples:
  - name: A recent ruined evening outweighs a long-past triumph
    items:
      - {values: {account_type: firsthand, date_outcome: ruined, date_occasion: milestone}, age_years: 1}
      - {values: {account_type: firsthand, date_outcome: magical, date_occasion: milestone}, age_years: 6}
    verdict: Not Recommended
    score: -7.6
  - name: Magical evenings, some years ago
    items:
      - {values: {account_type: firsthand, date_outcome: magical}, count: 2, age_years: 3}
    verdict: Acceptable
    score: 5
  - name: Recent magical evenings
    items:
      - {values: {account_type: firsthand, date_outcome: magical}, count: 2, age_years: 2}
    verdict: Recommended
    score: 10
