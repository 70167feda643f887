# Base: breaches must recur before the risk rises.
policy_id: G1_dietary_V0
aliases: [G1e]
topic: dietary
nouns: {item: review, entity: restaurant}

overview:
  title: Dietary Reliability Risk
  purpose: >-
    Judge from its reviews how likely this restaurant is to serve guests what their diet rules out, whether they keep it
    for health, faith or conscience.
  incident_definition: >-
    A breach is an excluded food reaching the table, reported firsthand. A menu with few suitable dishes is an
    inconvenience and not a breach. Allergic reactions are not judged here.

normative:
  terms:
    - ref: shared:ACCOUNT_TYPE
    - ref: shared:STAFF_RESPONSE
    - ref: dietary:DIET_KIND
    - ref: dietary:DIET_OUTCOME
    - ref: dietary:MENU_LABEL
  decision:
    verdicts: [Low Risk, High Risk, Critical Risk]
    ordered: true
    rules:
      - verdict: Critical Risk
        conditions:
          - {filter: {account_type: firsthand, diet_outcome: made_ill}, min_count: 2}
          - filter: {account_type: firsthand, diet_outcome: [eaten, made_ill], diet_kind: [medical, religious, ethical]}
            min_count: 3
      - verdict: High Risk
        conditions:
          - {filter: {account_type: firsthand, diet_outcome: [caught_in_time, eaten, made_ill]}, min_count: 2}
      - verdict: Low Risk
        default: true

examples:
  - name: A short menu is not a breach
    items:
      - {values: {account_type: firsthand, diet_outcome: no_options, diet_kind: ethical}, count: 4}
      - values: {account_type: firsthand, diet_outcome: eaten, diet_kind: ethical}
    verdict: Low Risk
  - name: Near misses count towards a pattern
    items:
      - {values: {account_type: firsthand, diet_outcome: caught_in_time, diet_kind: preference}, count: 2}
    verdict: High Risk
  - name: Strict diets broken again and again
    items:
      - {values: {account_type: firsthand, diet_outcome: eaten, diet_kind: religious}, count: 3}
    verdict: Critical Risk
