# Scoring: points alone decide, and a regular lost costs more than a regular kept earns.
policy_id: G6_loyalty_V2
extends: G6_loyalty_V1
aliases: [G6k]

normative:
  scoring:
    description: Each guest is scored by whether they will return, given their history, and by what they tell others.
    filter: {account_type: firsthand}
    severity_points:
      - {label: Visitor from afar, points: 0, filter: {patronage: visitor}}
      - {label: Regular kept, points: 4, filter: {patronage: regular, return_intent: [committed, willing]}}
      - {label: Firm plan to return, points: 3, filter: {return_intent: committed}}
      - {label: Means to return, points: 1, filter: {return_intent: willing}}
      - {label: Regular lost, points: -7, filter: {patronage: regular, return_intent: never_again}}
      - {label: Regular wavering, points: -3, filter: {patronage: regular, return_intent: doubtful}}
      - {label: Will not return, points: -2, filter: {return_intent: never_again}}
      - {label: In doubt, points: -1, filter: {return_intent: doubtful}}
      - {label: Says nothing of returning, points: 0, filter: {return_intent: not_stated}}
    modifiers:
      - {label: Brings others, points: 3, filter: {advocacy: brings_others}}
      - {label: Recommends it, points: 1, filter: {advocacy: recommends}}
      - {label: Warns others off, points: -2, filter: {advocacy: warns_off}}
    thresholds:
      - {verdict: High Loyalty, min_score: 10}
      - {verdict: Low Loyalty, max_score: -7}

examples:
  - name: A regular is lost
    items:
      - values: {account_type: firsthand, patronage: regular, return_intent: never_again}
    verdict: Low Loyalty
    score: -7
  - name: Visitors count only for their word
    items:
      - values: {account_type: firsthand, patronage: visitor, return_intent: never_again, advocacy: recommends}
        count: 3
    verdict: Moderate Loyalty
    score: 3
  - name: Regulars stay and bring friends
    items:
      - values: {account_type: firsthand, patronage: regular, return_intent: committed, advocacy: brings_others}
      - values: {account_type: firsthand, patronage: regular, return_intent: willing}
    verdict: High Loyalty
    score: 11
