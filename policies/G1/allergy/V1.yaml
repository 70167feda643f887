# Override: one incident is enough.
policy_id: G1_allergy_V1
extends: G1_allergy_V0
aliases: [G1b]

normative:
  decision:
    rules:
      - verdict: Critical Risk
        conditions:
          - exists: {account_type: firsthand, incident_severity: severe}
      - verdict: High Risk
        conditions:
          - exists: {account_type: firsthand, incident_severity: moderate}
      - verdict: Low Risk
        default: true

examples:
  - name: Mild incidents never raise the risk
    items:
      - {values: {account_type: firsthand, incident_severity: mild}, count: 5}
    verdict: Low Risk
  - name: A single moderate incident
    items:
      - {values: {account_type: firsthand, incident_severity: moderate}}
    verdict: High Risk
  - name: A single severe incident
    items:
      - {values: {account_type: firsthand, incident_severity: severe}}
    verdict: Critical Risk
