# Base: it takes several services to show a limit.
policy_id: G5_capacity_V0
aliases: [G5a]
topic: capacity
nouns: {item: review, entity: restaurant}

overview:
  title: Performance Under Load
  purpose: Judge from its reviews whether this restaurant keeps its standards when it is full.
  incident_definition: >-
    Evidence is a firsthand account of how the restaurant kept up, read against how busy it was. Running smoothly when
    empty proves nothing, and struggling when empty is the worst sign.

normative:
  terms:
    - ref: shared:ACCOUNT_TYPE
    - ref: capacity:CROWD_LEVEL
    - ref: capacity:COPING
    - ref: capacity:STAFFING
  decision:
    verdicts: [Needs Improvement, Satisfactory, Excellent]
    ordered: true
    rules:
      - verdict: Needs Improvement
        conditions:
          - {filter: {account_type: firsthand, coping: [strained, collapsed], crowd_level: quiet}, min_count: 2}
          - {filter: {account_type: firsthand, coping: [strained, collapsed]}, min_count: 3}
      - verdict: Excellent
        conditions:
          - {filter: {account_type: firsthand, coping: seamless, crowd_level: [busy, packed]}, min_count: 3}
      - verdict: Satisfactory
        default: true

examples:
  - name: Struggling with an empty room
    items:
      - {values: {account_type: firsthand, coping: strained, crowd_level: quiet}, count: 2}
    verdict: Needs Improvement
  - name: Smooth, but never tested
    items:
      - {values: {account_type: firsthand, coping: seamless, crowd_level: quiet}, count: 5}
    verdict: Satisfactory
  - name: Smooth when busy
    items:
      - {values: {account_type: firsthand, coping: seamless, crowd_level: busy}, count: 3}
    verdict: Excellent
