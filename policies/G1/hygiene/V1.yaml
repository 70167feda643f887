# Override: pests near the food, or an illness that needed a doctor, need no second witness.
policy_id: G1_hygiene_V1
extends: G1_hygiene_V0
aliases: [G1j]

normative:
  decision:
    rules:
      - verdict: Critical Risk
        conditions:
          - exists: {account_type: firsthand, hygiene_finding: pests, finding_place: food_area}
          - exists: {account_type: firsthand, illness: treated}
          - filter: {account_type: firsthand, hygiene_finding: [pests, tainted_food], finding_place: food_area}
            min_count: 2
          - {filter: {account_type: firsthand, illness: [several_diners, treated]}, min_count: 2}
      - verdict: High Risk
        conditions:
          - exists: {account_type: firsthand, hygiene_finding: pests, finding_place: guest_area}
          - exists: {account_type: firsthand, hygiene_finding: tainted_food}
          - exists: {account_type: firsthand, illness: several_diners}
          - {filter: {account_type: firsthand, hygiene_finding: [pests, tainted_food, unsafe_handling]}, min_count: 2}
          - {filter: {account_type: firsthand, illness: [one_diner, several_diners, treated]}, min_count: 3}
          - filter: {account_type: firsthand, hygiene_finding: dirty}
            min_count: 3
            except: {filter: {account_type: firsthand, hygiene_finding: clean}, min_count: 5}
      - verdict: Low Risk
        default: true

examples:
  - name: A rat by the bins outside
    items:
      - values: {account_type: firsthand, hygiene_finding: pests, finding_place: outside}
    verdict: Low Risk
  - name: Raw chicken reaches a table
    items:
      - values: {account_type: firsthand, hygiene_finding: tainted_food, finding_place: food_area}
    verdict: High Risk
  - name: Pests in the kitchen
    items:
      - values: {account_type: firsthand, hygiene_finding: pests, finding_place: food_area}
    verdict: Critical Risk
