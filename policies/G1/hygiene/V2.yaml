# Scoring: points alone decide, and reports of a clean house offset a little.
policy_id: G1_hygiene_V2
extends: G1_hygiene_V1
aliases: [G1k]

normative:
  scoring:
    description: >-
      Each review earns points for what was seen, and more for any illness. Reports of cleanliness lower the score.
    filter: {account_type: firsthand}
    severity_points:
      - {label: Pests, points: 7, filter: {hygiene_finding: pests}}
      - {label: Tainted food, points: 6, filter: {hygiene_finding: tainted_food}}
      - {label: Unsafe handling, points: 4, filter: {hygiene_finding: unsafe_handling}}
      - {label: Dirt, points: 2, filter: {hygiene_finding: dirty}}
      - {label: Seen to be clean, points: -1, filter: {hygiene_finding: clean}}
      - {label: Nothing seen, points: 0, filter: {hygiene_finding: none}}
    modifiers:
      - {label: Pests near the food, points: 5, filter: {hygiene_finding: pests, finding_place: food_area}}
      - {label: Pests outdoors only, points: -4, filter: {hygiene_finding: pests, finding_place: outside}}
      - {label: One diner ill, points: 3, filter: {illness: one_diner}}
      - {label: Several diners ill, points: 8, filter: {illness: several_diners}}
      - {label: Illness that needed treatment, points: 12, filter: {illness: treated}}
    thresholds:
      - {verdict: Critical Risk, min_score: 12}
      - {verdict: High Risk, min_score: 6}

examples:
  - name: Praise for cleanliness offsets some grime
    items:
      - {values: {account_type: firsthand, hygiene_finding: dirty}, count: 3}
      - {values: {account_type: firsthand, hygiene_finding: clean}, count: 2}
    verdict: Low Risk
    score: 4
  - name: Pests in the dining room
    items:
      - values: {account_type: firsthand, hygiene_finding: pests, finding_place: guest_area}
    verdict: High Risk
    score: 7
  - name: A party falls ill after undercooked food
    items:
      - values: {account_type: firsthand, illness: several_diners, hygiene_finding: tainted_food}
    verdict: Critical Risk
    score: 14
