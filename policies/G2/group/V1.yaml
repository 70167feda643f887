# Override: a lost booking, or a banquet carried off, decides by itself.
policy_id: G2_group_V1
extends: G2_group_V0
aliases: [G2j]

normative:
  decision:
    rules:
      - verdict: Not Recommended
        conditions:
          - exists: {account_type: firsthand, party_size: [large, banquet], group_seating: turned_away}
            except:
              filter: {account_type: firsthand, party_size: [large, banquet], group_seating: together}
              min_count: 4
          - filter: {account_type: firsthand, party_size: [large, banquet], group_seating: [turned_away, split_up]}
            min_count: 2
          - filter: {account_type: firsthand, party_size: [large, banquet], group_serving: [staggered, someone_missed]}
            min_count: 3
      - verdict: Recommended
        conditions:
          - exists: {account_type: firsthand, party_size: banquet, group_seating: together, group_serving: in_step}
          - all:
              - {filter: {account_type: firsthand, party_size: [large, banquet], group_seating: together}, min_count: 2}
              - {filter: {account_type: firsthand, party_size: [large, banquet], group_serving: in_step}, min_count: 2}
      - verdict: Acceptable
        default: true

examples:
  - name: A booked party is turned away
    items:
      - values: {account_type: firsthand, party_size: large, group_seating: turned_away}
    verdict: Not Recommended
  - name: One lost booking among many that were kept
    items:
      - values: {account_type: firsthand, party_size: large, group_seating: turned_away}
      - {values: {account_type: firsthand, party_size: large, group_seating: together}, count: 4}
    verdict: Acceptable
  - name: A banquet goes without a hitch
    items:
      - values: {account_type: firsthand, party_size: banquet, group_seating: together, group_serving: in_step}
    verdict: Recommended
