# Base: several guests must have noticed the same thing.
policy_id: G4_environment_V0
aliases: [G4i]
topic: environment
nouns: {item: review, entity: restaurant}

overview:
  title: Quality of the Dining Room
  purpose: >-
    Judge from its reviews how good a place this restaurant is to sit in: its looks, its comfort and how easy it is to
    get about.
  incident_definition: >-
    Evidence is a firsthand account of the premises. A plain room is no fault, and a beautiful one does not make up for
    being unable to stay in it.

normative:
  terms:
    - ref: shared:ACCOUNT_TYPE
    - ref: environment:ROOM_IMPRESSION
    - ref: environment:DISCOMFORT
    - ref: environment:ACCESS
  decision:
    verdicts: [Needs Improvement, Satisfactory, Excellent]
    ordered: true
    rules:
      - verdict: Needs Improvement
        conditions:
          - {filter: {account_type: firsthand, discomfort: [bothered, drove_out]}, min_count: 3}
          - {filter: {account_type: firsthand, room_impression: shabby}, min_count: 3}
      - verdict: Excellent
        logic: ALL
        conditions:
          - {filter: {account_type: firsthand, room_impression: [inviting, stunning]}, min_count: 3}
          - {filter: {account_type: firsthand, discomfort: [bothered, drove_out]}, max_count: 1}
      - verdict: Satisfactory
        default: true

examples:
  - name: Handsome but uncomfortable
    items:
      - {values: {account_type: firsthand, room_impression: inviting, discomfort: bothered}, count: 3}
    verdict: Needs Improvement
  - name: A plain room
    items:
      - {values: {account_type: firsthand, room_impression: plain}, count: 4}
    verdict: Satisfactory
  - name: An inviting room with hardly a complaint
    items:
      - {values: {account_type: firsthand, room_impression: inviting}, count: 3}
      - values: {account_type: firsthand, room_impression: plain, discomfort: bothered}
    verdict: Excellent
