# Override: one dish can show what a kitchen is willing to send out.
policy_id: G4_kitchen_V1
extends: G4_kitchen_V0
aliases: [G4f]

normative:
  decision:
    rules:
      - verdict: Needs Improvement
        conditions:
          - exists: {account_type: firsthand, cooking: inedible, ingredients: tired}
          - {filter: {account_type: firsthand, cooking: inedible}, min_count: 2}
          - filter: {account_type: firsthand, cooking: [flawed, inedible]}
            min_count: 3
            except: {filter: {account_type: firsthand, cooking: [well_made, masterful]}, min_count: 8}
      - verdict: Excellent
        conditions:
          - exists: {account_type: firsthand, cooking: masterful, ingredients: fresh}
            except: {exists: {account_type: firsthand, cooking: [flawed, inedible]}}
          - filter: {account_type: firsthand, cooking: [well_made, masterful]}
            min_count: 4
            except: {filter: {account_type: firsthand, ingredients: tired}, min_count: 2}
      - verdict: Satisfactory
        default: true

examples:
  - name: An inedible dish made from stale ingredients
    items:
      - values: {account_type: firsthand, cooking: inedible, ingredients: tired}
    verdict: Needs Improvement
  - name: A masterpiece beside a flawed plate
    items:
      - values: {account_type: firsthand, cooking: masterful, ingredients: fresh}
      - values: {account_type: firsthand, cooking: flawed}
    verdict: Satisfactory
  - name: A masterpiece from fresh ingredients
    items:
      - values: {account_type: firsthand, cooking: masterful, ingredients: fresh}
    verdict: Excellent
