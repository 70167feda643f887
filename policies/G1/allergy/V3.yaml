# Recency: old incidents fade, and a good recent record clears the oldest.
policy_id: G1_allergy_V3
extends: G1_allergy_V2
aliases: [G1d]

normative:
  scoring:
    recency_rules:
      - {max_age_years: 2, factor: 1}
      - {max_age_years: 3, factor: 0.5}
      - factor: 0.25
        discard_when:
          filter: {account_type: firsthand, incident_severity: none, staff_response: accommodated}
          min_count: 3
          max_age_years: 2

examples:
  - name: An incident exactly two years old keeps its full weight
    items:
      - {values: {account_type: firsthand, incident_severity: severe}, age_years: 2}
    verdict: Critical Risk
    score: 15
  - name: An old incident fades, along with its modifier
    items:
      - {values: {account_type: firsthand, incident_severity: severe, assurance_claim: given}, age_years: 4}
    verdict: High Risk
    score: 5
  - name: A good recent record clears an old incident
    items:
      - {values: {account_type: firsthand, incident_severity: severe, assurance_claim: given}, age_years: 4}
      - {values: {account_type: firsthand, incident_severity: none, staff_response: accommodated}, count: 3}
    verdict: Low Risk
    score: 0
