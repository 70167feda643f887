# Base: it takes several couples to agree.
policy_id: G2_romance_V0
aliases: [G2a]
topic: romance
nouns: {item: review, entity: restaurant}

overview:
  title: Suitability for a Date
  purpose: Judge from its reviews whether a couple should choose this restaurant for a romantic evening.
  incident_definition: >-
    Evidence is a firsthand account of a date, and of what the restaurant did to help or harm it. Good food alone does
    not make a place romantic.

normative:
  terms:
    - ref: shared:ACCOUNT_TYPE
    - ref: romance:DATE_OCCASION
    - ref: romance:DATE_OUTCOME
    - ref: romance:PRIVACY
    - ref: romance:SPECIAL_TOUCH
  decision:
    verdicts: [Not Recommended, Acceptable, Recommended]
    ordered: true
    rules:
      - verdict: Not Recommended
        conditions:
          - filter: {account_type: firsthand, date_outcome: [flat, ruined]}
            min_count: 2
            except: {filter: {account_type: firsthand, date_outcome: [pleasant, magical]}, min_count: 5}
      - verdict: Recommended
        conditions:
          - {filter: {account_type: firsthand, date_outcome: [pleasant, magical]}, min_count: 3}
          - all:
              - {filter: {account_type: firsthand, date_outcome: [pleasant, magical]}, min_count: 2}
              - {filter: {account_type: firsthand, privacy: secluded}, min_count: 2}
      - verdict: Acceptable
        default: true

examples:
  - name: Couples keep finding the mood lacking
    items:
      - {values: {account_type: firsthand, date_outcome: flat}, count: 2}
      - values: {account_type: firsthand, date_outcome: pleasant}
    verdict: Not Recommended
  - name: A single wonderful evening
    items:
      - values: {account_type: firsthand, date_outcome: magical, date_occasion: milestone}
    verdict: Acceptable
  - name: Good dates at private tables
    items:
      - {values: {account_type: firsthand, date_outcome: pleasant, privacy: secluded}, count: 2}
    verdict: Recommended
