# Scoring: points alone decide, from the seating first and then the serving and the bill.
policy_id: G2_group_V2
extends: G2_group_V1
aliases: [G2k]

normative:
  scoring:
    description: Each party is scored on its seating, then on how it was served and billed.
    filter: {account_type: firsthand, party_size: [large, banquet]}
    severity_points:
      - {label: Turned away, points: -9, filter: {group_seating: turned_away}}
      - {label: Split up, points: -4, filter: {group_seating: split_up}}
      - {label: Squeezed in, points: -1, filter: {group_seating: squeezed}}
      - {label: Banquet seated together, points: 4, filter: {party_size: banquet, group_seating: together}}
      - {label: Seated together, points: 2, filter: {group_seating: together}}
      - {label: Seating not described, points: 0, filter: {group_seating: not_mentioned}}
    modifiers:
      - {label: Served in step, points: 2, filter: {group_serving: in_step}}
      - {label: Served in waves, points: -2, filter: {group_serving: staggered}}
      - {label: A guest went unfed, points: -4, filter: {group_serving: someone_missed}}
      - {label: Bill shared easily, points: 1, filter: {bill_splitting: easy}}
      - {label: Bill hard to share, points: -1, filter: {bill_splitting: difficult}}
      - label: Food made for sharing
        description: nobody has to wait for a plate of their own
        points: 1
        entity: {categories: [Dim Sum, Tapas, Hot Pot, Buffet]}
    thresholds:
      - {verdict: Recommended, min_score: 7}
      - {verdict: Not Recommended, max_score: -7}

examples:
  - name: Split up, and a guest never ate
    items:
      - values: {account_type: firsthand, party_size: large, group_seating: split_up, group_serving: someone_missed}
    verdict: Not Recommended
    score: -8
  - name: Seated well but served in waves
    items:
      - values: {account_type: firsthand, party_size: large, group_seating: together, group_serving: staggered}
        count: 3
    verdict: Acceptable
    score: 0
  - name: A banquet at a dim sum house
    entity: {categories: Dim Sum}
    items:
      - values: {account_type: firsthand, party_size: banquet, group_seating: together, group_serving: in_step}
    verdict: Recommended
    score: 7
