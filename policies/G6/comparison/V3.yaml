# Recency: rivals open and close, so old comparisons describe a field that is gone.
policy_id: G6_comparison_V3
extends: G6_comparison_V2
aliases: [G6h]

normative:
  scoring:
    recency_rules:
      - {max_age_years: 1, factor: 1}
      - {max_age_years: 3, factor: 0.5}
      - {max_age_years: 5, factor: 0.2}
      - factor: 0

examples:
  - name: Overtaken by newcomers
    items:
      - {values: {account_type: firsthand, standing: better, rival: identified}, count: 4, age_years: 6}
      - {values: {account_type: firsthand, standing: worse, rival: identified}, count: 2}
    verdict: Weaker
    score: -6
  - name: Wins against an earlier field
    items:
      - {values: {account_type: firsthand, standing: better, rival: identified}, count: 2, age_years: 2}
    verdict: Comparable
    score: 3
  - name: Old losses barely dent recent wins
    items:
      - {values: {account_type: firsthand, standing: worse, rival: identified}, age_years: 4}
      - {values: {account_type: firsthand, standing: better, rival: identified}, count: 3}
    verdict: Stronger
    score: 8.4
