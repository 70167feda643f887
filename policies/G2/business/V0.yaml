# Base: a record of meetings, good or bad, is needed.
policy_id: G2_business_V0
aliases: [G2e]
topic: business
nouns: {item: review, entity: restaurant}

overview:
  title: Suitability for Business Meals
  purpose: Judge from its reviews whether this restaurant is a safe place to hold a working meal.
  incident_definition: >-
    Evidence is a firsthand account of a meal with a working purpose. A host needs to be heard, not to be overheard, and
    to leave on time, so a failure matters more than a delight.

normative:
  terms:
    - ref: shared:ACCOUNT_TYPE
    - ref: business:MEETING_KIND
    - ref: business:MEETING_OUTCOME
    - ref: business:DISCRETION
    - ref: business:TIMEKEEPING
  decision:
    verdicts: [Not Recommended, Acceptable, Recommended]
    ordered: true
    rules:
      - verdict: Not Recommended
        conditions:
          - {filter: {account_type: firsthand, meeting_outcome: [hampered, derailed]}, min_count: 2}
          - {filter: {account_type: firsthand, timekeeping: overran}, min_count: 3}
      - verdict: Recommended
        conditions:
          - filter:
              account_type: firsthand
              meeting_outcome: [workable, impressed]
              meeting_kind: [client, colleagues]
            min_count: 3
            except: {filter: {account_type: firsthand, discretion: overheard}, min_count: 2}
      - verdict: Acceptable
        default: true

examples:
  - name: Meals keep running over
    items:
      - values: {account_type: firsthand, meeting_outcome: workable, meeting_kind: colleagues, timekeeping: overran}
        count: 3
    verdict: Not Recommended
  - name: Fine for a laptop, but untested for meetings
    items:
      - {values: {account_type: firsthand, meeting_outcome: workable, meeting_kind: solo_work}, count: 4}
    verdict: Acceptable
  - name: Meetings go smoothly
    items:
      - {values: {account_type: firsthand, meeting_outcome: workable, meeting_kind: colleagues}, count: 3}
    verdict: Recommended
