# Scoring: points alone decide, and since most diners like their food, excellence takes a lot.
policy_id: G4_kitchen_V2
extends: G4_kitchen_V1
aliases: [G4g]

normative:
  scoring:
    description: Each meal is scored on its cooking, then on its ingredients and how hot it arrived.
    filter: {account_type: firsthand, cooking: [masterful, well_made, ordinary, flawed, inedible]}
    severity_points:
      - {label: Masterful, points: 4, filter: {cooking: masterful}}
      - {label: Well made, points: 1.5, filter: {cooking: well_made}}
      - {label: Ordinary, points: 0, filter: {cooking: ordinary}}
      - {label: Flawed, points: -2, filter: {cooking: flawed}}
      - {label: Inedible, points: -5, filter: {cooking: inedible}}
    modifiers:
      - {label: Fresh ingredients, points: 1, filter: {ingredients: fresh}}
      - {label: Tired ingredients, points: -2, filter: {ingredients: tired}}
      - {label: Wrong temperature, points: -1, filter: {serving_temperature: wrong}}
    thresholds:
      - {verdict: Excellent, min_score: 10}
      - {verdict: Needs Improvement, max_score: -5}

examples:
  - name: A flawed, lukewarm plate from the freezer
    items:
      - values: {account_type: firsthand, cooking: flawed, ingredients: tired, serving_temperature: wrong}
    verdict: Needs Improvement
    score: -5
  - name: Good cooking is not yet excellence
    items:
      - {values: {account_type: firsthand, cooking: well_made}, count: 4}
    verdict: Satisfactory
    score: 6
  - name: Masterful and fresh
    items:
      - {values: {account_type: firsthand, cooking: masterful, ingredients: fresh}, count: 2}
    verdict: Excellent
    score: 10
