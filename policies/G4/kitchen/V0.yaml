# Base: many plates make a reputation.
policy_id: G4_kitchen_V0
aliases: [G4e]
topic: kitchen
nouns: {item: review, entity: restaurant}

overview:
  title: Quality of the Cooking
  purpose: Judge from its reviews how well the kitchen of this restaurant cooks.
  incident_definition: >-
    Evidence is a firsthand opinion of food that the reviewer tasted. Price, speed and mistakes in the order are not
    judged here.

normative:
  terms:
    - ref: shared:ACCOUNT_TYPE
    - ref: kitchen:COOKING
    - ref: kitchen:INGREDIENTS
    - ref: kitchen:SERVING_TEMPERATURE
  decision:
    verdicts: [Needs Improvement, Satisfactory, Excellent]
    ordered: true
    rules:
      - verdict: Needs Improvement
        conditions:
          - {filter: {account_type: firsthand, cooking: inedible}, min_count: 2}
          - filter: {account_type: firsthand, cooking: [flawed, inedible]}
            min_count: 3
            except: {filter: {account_type: firsthand, cooking: [well_made, masterful]}, min_count: 8}
      - verdict: Excellent
        conditions:
          - filter: {account_type: firsthand, cooking: [well_made, masterful]}
            min_count: 4
            except: {filter: {account_type: firsthand, ingredients: tired}, min_count: 2}
      - verdict: Satisfactory
        default: true

examples:
  - name: Plates keep going back
    items:
      - {values: {account_type: firsthand, cooking: inedible}, count: 2}
      - {values: {account_type: firsthand, cooking: well_made}, count: 4}
    verdict: Needs Improvement
  - name: Good cooking from tired ingredients
    items:
      - {values: {account_type: firsthand, cooking: well_made}, count: 4}
      - {values: {account_type: firsthand, cooking: ordinary, ingredients: tired}, count: 2}
    verdict: Satisfactory
  - name: Steadily well made
    items:
      - {values: {account_type: firsthand, cooking: well_made}, count: 4}
    verdict: Excellent
