# Recency: a promise to return goes stale, and lost regulars are forgotten once new ones are made.
policy_id: G6_loyalty_V3
extends: G6_loyalty_V2
aliases: [G6l]

normative:
  scoring:
    recency_rules:
      - {max_age_years: 1, factor: 1}
      - {max_age_years: 2, factor: 0.7}
      - factor: 0.3
        discard_when:
          filter: {account_type: firsthand, patronage: regular, return_intent: committed}
          min_count: 3
          max_age_years: 1

examples:
  - name: Old devotion does not offset recent losses
    items:
      - {values: {account_type: firsthand, patronage: regular, return_intent: committed}, count: 2, age_years: 4}
      - {values: {account_type: firsthand, patronage: regular, return_intent: never_again}, count: 2}
    verdict: Low Loyalty
    score: -11.6
  - name: Devotion that has not been renewed
    items:
      - {values: {account_type: firsthand, patronage: regular, return_intent: committed}, count: 3, age_years: 2}
    verdict: Moderate Loyalty
    score: 8.4
  - name: New regulars replace those who left
    items:
      - {values: {account_type: firsthand, patronage: regular, return_intent: never_again}, count: 4, age_years: 3}
      - {values: {account_type: firsthand, patronage: regular, return_intent: committed}, count: 3}
    verdict: High Loyalty
    score: 12
