# Base: only a pattern of incidents raises the risk.
policy_id: G1_allergy_V0
aliases: [G1a]
topic: allergy
nouns: {item: review, entity: restaurant}

overview:
  title: Allergy Safety Risk
  purpose: >-
    Judge from its reviews how risky this restaurant is for a guest with a food allergy.
  incident_definition: >-
    An incident is an allergic reaction, mild or worse, that is reported firsthand.
    Hearsay and worries are not incidents, however serious they sound.

normative:
  terms:
    - ref: shared:ACCOUNT_TYPE
    - ref: shared:STAFF_RESPONSE
    - ref: allergy:INCIDENT_SEVERITY
    - ref: allergy:ASSURANCE_CLAIM
  decision:
    verdicts: [Low Risk, High Risk, Critical Risk]
    ordered: true
    rules:
      - verdict: Critical Risk
        conditions:
          - {filter: {account_type: firsthand, incident_severity: severe}, min_count: 2}
      - verdict: High Risk
        conditions:
          - {filter: {account_type: firsthand, incident_severity: [moderate, severe]}, min_count: 2}
      - verdict: Low Risk
        default: true

examples:
  - name: A single severe incident is not yet a pattern
    items:
      - {values: {account_type: firsthand, incident_severity: severe}}
      - {values: {account_type: secondhand, incident_severity: severe}, count: 3}
    verdict: Low Risk
  - name: Moderate and severe incidents add up
    items:
      - {values: {account_type: firsthand, incident_severity: severe}}
      - {values: {account_type: firsthand, incident_severity: moderate}}
    verdict: High Risk
  - name: Repeated severe incidents
    items:
      - {values: {account_type: firsthand, incident_severity: severe}, count: 2}
    verdict: Critical Risk
