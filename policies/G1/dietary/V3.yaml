# Recency: menus and recipes change, and strict diets kept lately clear the oldest breaches.
policy_id: G1_dietary_V3
extends: G1_dietary_V2
aliases: [G1h]

normative:
  scoring:
    recency_rules:
      - {max_age_years: 1, factor: 1}
      - {max_age_years: 3, factor: 0.6}
      - factor: 0.2
        discard_when:
          filter: {account_type: firsthand, diet_outcome: honoured, diet_kind: [medical, religious]}
          min_count: 4
          max_age_years: 1

examples:
  - name: A recent illness keeps its full weight
    items:
      - {values: {account_type: firsthand, diet_outcome: made_ill, diet_kind: medical}, age_years: 1}
    verdict: Critical Risk
    score: 11
  - name: The same illness on an earlier menu
    items:
      - {values: {account_type: firsthand, diet_outcome: made_ill, diet_kind: medical}, age_years: 2}
    verdict: High Risk
    score: 6.6
  - name: A good recent record clears old breaches
    items:
      - {values: {account_type: firsthand, diet_outcome: made_ill, diet_kind: medical}, count: 3, age_years: 4}
      - {values: {account_type: firsthand, diet_outcome: honoured, diet_kind: medical}, count: 4}
    verdict: Low Risk
    score: 0
