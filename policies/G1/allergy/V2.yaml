# Scoring: points alone decide.
policy_id: G1_allergy_V2
extends: G1_allergy_V1
aliases: [G1c]

normative:
  scoring:
    description: Each incident adds to a risk score, and more so when the restaurant handled the allergy badly.
    filter: {account_type: firsthand, incident_severity: [mild, moderate, severe]}
    severity_points:
      - {label: Mild incident, points: 2, filter: {incident_severity: mild}}
      - {label: Moderate incident, points: 5, filter: {incident_severity: moderate}}
      - {label: Severe incident, points: 15, filter: {incident_severity: severe}}
    modifiers:
      - {label: False assurance, points: 5, filter: {assurance_claim: given}}
      - {label: Dismissive staff, points: 3, filter: {staff_response: dismissive}}
      - label: High-risk cuisine
        description: these kitchens cook with peanuts and tree nuts a great deal
        points: 2
        entity: {categories: [Thai, Vietnamese, Chinese]}
    thresholds:
      - {verdict: Critical Risk, min_score: 8}
      - {verdict: High Risk, min_score: 4}

examples:
  - name: The cuisine alone is not enough
    entity: {categories: "Thai, Chinese"}
    verdict: Low Risk
    score: 2
  - name: The cuisine tips a mild incident over
    entity: {categories: Vietnamese}
    items:
      - {values: {account_type: firsthand, incident_severity: mild}}
    verdict: High Risk
    score: 4
  - name: A moderate incident that the staff brushed off
    items:
      - {values: {account_type: firsthand, incident_severity: moderate, staff_response: dismissive}}
    verdict: Critical Risk
    score: 8
