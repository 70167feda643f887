# Base: several parties must have fared alike.
policy_id: G2_group_V0
aliases: [G2i]
topic: group
nouns: {item: review, entity: restaurant}

overview:
  title: Suitability for Groups
  purpose: Judge from its reviews whether this restaurant can seat, feed and bill a party of six or more.
  incident_definition: >-
    Evidence is a firsthand account from a member of such a party. How smaller tables fared says nothing about groups.

normative:
  terms:
    - ref: shared:ACCOUNT_TYPE
    - ref: group:PARTY_SIZE
    - ref: group:GROUP_SEATING
    - ref: group:GROUP_SERVING
    - ref: group:BILL_SPLITTING
  decision:
    verdicts: [Not Recommended, Acceptable, Recommended]
    ordered: true
    rules:
      - verdict: Not Recommended
        conditions:
          - filter: {account_type: firsthand, party_size: [large, banquet], group_seating: [turned_away, split_up]}
            min_count: 2
          - filter: {account_type: firsthand, party_size: [large, banquet], group_serving: [staggered, someone_missed]}
            min_count: 3
      - verdict: Recommended
        logic: ALL
        conditions:
          - {filter: {account_type: firsthand, party_size: [large, banquet], group_seating: together}, min_count: 2}
          - {filter: {account_type: firsthand, party_size: [large, banquet], group_serving: in_step}, min_count: 2}
      - verdict: Acceptable
        default: true

examples:
  - name: Parties keep being split up
    items:
      - {values: {account_type: firsthand, party_size: large, group_seating: split_up}, count: 2}
    verdict: Not Recommended
  - name: Small tables are no evidence
    items:
      - values: {account_type: firsthand, party_size: small, group_seating: together, group_serving: in_step}
        count: 5
    verdict: Acceptable
  - name: Parties sit and eat together
    items:
      - values: {account_type: firsthand, party_size: large, group_seating: together, group_serving: in_step}
        count: 2
    verdict: Recommended
