# Recency: a kitchen can be cleaned up in months, so findings fade fast.
policy_id: G1_hygiene_V3
extends: G1_hygiene_V2
aliases: [G1l]

normative:
  scoring:
    recency_rules:
      - {max_age_days: 180, factor: 1}
      - {max_age_years: 1, factor: 0.75}
      - {max_age_years: 2, factor: 0.5}
      - factor: 0.1
        discard_when:
          filter: {account_type: firsthand, hygiene_finding: clean}
          min_count: 3
          max_age_days: 180

examples:
  - name: A fresh sighting
    items:
      - {values: {account_type: firsthand, hygiene_finding: pests, finding_place: food_area}, age_days: 180}
    verdict: Critical Risk
    score: 12
  - name: The same sighting, a day later
    items:
      - {values: {account_type: firsthand, hygiene_finding: pests, finding_place: food_area}, age_days: 181}
    verdict: High Risk
    score: 9
  - name: A clean recent record clears old findings
    items:
      - {values: {account_type: firsthand, hygiene_finding: pests, finding_place: food_area}, count: 6, age_years: 3}
      - {values: {account_type: firsthand, hygiene_finding: clean}, count: 3}
    verdict: Low Risk
    score: -3
