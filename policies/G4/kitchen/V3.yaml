# Recency: a chef stays for a few years, and the cooking goes with the chef.
policy_id: G4_kitchen_V3
extends: G4_kitchen_V2
aliases: [G4h]

normative:
  scoring:
    recency_rules:
      - {max_age_years: 2, factor: 1}
      - {max_age_years: 4, factor: 0.4}
      - factor: 0.1

examples:
  - name: Past glory does not cover for today
    items:
      - {values: {account_type: firsthand, cooking: masterful}, count: 2, age_years: 5}
      - {values: {account_type: firsthand, cooking: flawed}, count: 3}
    verdict: Needs Improvement
    score: -5.2
  - name: Masterful under an earlier chef
    items:
      - {values: {account_type: firsthand, cooking: masterful}, count: 3, age_years: 3}
    verdict: Satisfactory
    score: 4.8
  - name: Masterful now
    items:
      - {values: {account_type: firsthand, cooking: masterful}, count: 3, age_years: 1}
    verdict: Excellent
    score: 12
