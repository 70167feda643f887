# Recency: large parties are rare, so their accounts are kept for longer.
policy_id: G2_group_V3
extends: G2_group_V2
aliases: [G2l]

normative:
  scoring:
    recency_rules:
      - {max_age_years: 3, factor: 1}
      - {max_age_years: 6, factor: 0.5}
      - factor: 0

examples:
  - name: A lost booking is remembered
    items:
      - {values: {account_type: firsthand, party_size: large, group_seating: turned_away}, age_years: 3}
    verdict: Not Recommended
    score: -9
  - name: In time it is forgotten
    items:
      - {values: {account_type: firsthand, party_size: large, group_seating: turned_away}, age_years: 7}
    verdict: Acceptable
    score: 0
  - name: Older banquets still add up
    items:
      - values: {account_type: firsthand, party_size: banquet, group_seating: together, group_serving: in_step}
        count: 3
        age_years: 4
    verdict: Recommended
    score: 9
