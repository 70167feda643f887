# Base: findings must be confirmed by other reviewers.
policy_id: G1_hygiene_V0
aliases: [G1i]
topic: hygiene
nouns: {item: review, entity: restaurant}

overview:
  title: Food Hygiene Risk
  purpose: Judge from its reviews how likely a meal at this restaurant is to be unsafe to eat.
  incident_definition: >-
    Evidence is what a reviewer saw on the premises, or an illness in their own party. One person's upset stomach is
    weak evidence, as its cause is rarely known. Rumours and reported inspection results are not evidence.

normative:
  terms:
    - ref: shared:ACCOUNT_TYPE
    - ref: hygiene:HYGIENE_FINDING
    - ref: hygiene:FINDING_PLACE
    - ref: hygiene:ILLNESS
  decision:
    verdicts: [Low Risk, High Risk, Critical Risk]
    ordered: true
    rules:
      - verdict: Critical Risk
        conditions:
          - filter: {account_type: firsthand, hygiene_finding: [pests, tainted_food], finding_place: food_area}
            min_count: 2
          - {filter: {account_type: firsthand, illness: [several_diners, treated]}, min_count: 2}
      - verdict: High Risk
        conditions:
          - {filter: {account_type: firsthand, hygiene_finding: [pests, tainted_food, unsafe_handling]}, min_count: 2}
          - {filter: {account_type: firsthand, illness: [one_diner, several_diners, treated]}, min_count: 3}
          - filter: {account_type: firsthand, hygiene_finding: dirty}
            min_count: 3
            except: {filter: {account_type: firsthand, hygiene_finding: clean}, min_count: 5}
      - verdict: Low Risk
        default: true

examples:
  - name: Complaints of grime are outweighed by reports of a clean house
    items:
      - {values: {account_type: firsthand, hygiene_finding: dirty}, count: 3}
      - {values: {account_type: firsthand, hygiene_finding: clean}, count: 5}
    verdict: Low Risk
  - name: Unsafe handling is seen more than once
    items:
      - {values: {account_type: firsthand, hygiene_finding: unsafe_handling}, count: 2}
    verdict: High Risk
  - name: Separate parties fall ill
    items:
      - {values: {account_type: firsthand, illness: several_diners}, count: 2}
    verdict: Critical Risk
