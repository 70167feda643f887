# Override: an evening that cannot be repeated decides by itself.
policy_id: G2_romance_V1
extends: G2_romance_V0
aliases: [G2b]

normative:
  decision:
    rules:
      - verdict: Not Recommended
        conditions:
          - exists: {account_type: firsthand, date_outcome: ruined, date_occasion: milestone}
          - filter: {account_type: firsthand, date_outcome: [flat, ruined]}
            min_count: 2
            except: {filter: {account_type: firsthand, date_outcome: [pleasant, magical]}, min_count: 5}
      - verdict: Recommended
        conditions:
          - exists: {account_type: firsthand, date_outcome: magical, date_occasion: milestone}
            except: {exists: {account_type: firsthand, date_outcome: ruined}}
          - {filter: {account_type: firsthand, date_outcome: [pleasant, magical]}, min_count: 3}
          - all:
              - {filter: {account_type: firsthand, date_outcome: [pleasant, magical]}, min_count: 2}
              - {filter: {account_type: firsthand, privacy: secluded}, min_count: 2}
      - verdict: Acceptable
        default: true

examples:
  - name: A ruined anniversary outweighs pleasant dates
    items:
      - values: {account_type: firsthand, date_outcome: ruined, date_occasion: milestone}
      - {values: {account_type: firsthand, date_outcome: pleasant}, count: 3}
    verdict: Not Recommended
  - name: A wonderful proposal is offset by a ruined date
    items:
      - values: {account_type: firsthand, date_outcome: magical, date_occasion: milestone}
      - values: {account_type: firsthand, date_outcome: ruined, date_occasion: date}
    verdict: Acceptable
  - name: A wonderful proposal
    items:
      - values: {account_type: firsthand, date_outcome: magical, date_occasion: milestone}
    verdict: Recommended
