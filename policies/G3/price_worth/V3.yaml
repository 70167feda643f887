# Recency: prices rise every year, so opinions of them date quickly.
policy_id: G3_price_worth_V3
extends: G3_price_worth_V2
aliases: [G3d]

normative:
  scoring:
    recency_rules:
      - {max_age_years: 1, factor: 1}
      - {max_age_years: 2, factor: 0.5}
      - {max_age_years: 3, factor: 0.25}
      - factor: 0

examples:
  - name: Old bargains do not offset today's prices
    items:
      - {values: {account_type: firsthand, value_opinion: steal}, count: 5, age_years: 4}
      - {values: {account_type: firsthand, value_opinion: overpriced}, count: 3}
    verdict: Poor Value
    score: -6
  - name: Bargains at earlier prices
    items:
      - {values: {account_type: firsthand, value_opinion: steal}, count: 2, age_years: 2}
    verdict: Fair Value
    score: 4
  - name: Bargains at today's prices
    items:
      - {values: {account_type: firsthand, value_opinion: steal}, count: 2, age_days: 200}
    verdict: Good Value
    score: 8
