# Scoring: points alone decide, and a good recovery nearly cancels a slip.
policy_id: G5_execution_V2
extends: G5_execution_V1
aliases: [G5g]

normative:
  scoring:
    description: Correct orders add points and faults take them away. The recovery softens a fault or deepens it.
    filter: {account_type: firsthand, order_accuracy: [exact, detail_missed, never_arrived, wrong_or_missing]}
    severity_points:
      - label: Hard order done right
        points: 3
        filter: {order_accuracy: exact, order_kind: [customised, off_premises]}
      - {label: Order right, points: 1, filter: {order_accuracy: exact}}
      - {label: Detail missed, points: -2, filter: {order_accuracy: detail_missed}}
      - {label: Dish wrong or missing, points: -3, filter: {order_accuracy: wrong_or_missing}}
      - {label: Order lost, points: -6, filter: {order_accuracy: never_arrived}}
    modifiers:
      - {label: Made good, points: 2, filter: {recovery: made_good}}
      - {label: Failed again, points: -3, filter: {recovery: failed_again}}
      - {label: Left unresolved, points: -2, filter: {recovery: unresolved}}
      - label: Found too late to mend
        points: -1
        filter: {order_kind: off_premises, order_accuracy: [wrong_or_missing, detail_missed]}
    thresholds:
      - {verdict: Excellent, min_score: 6}
      - {verdict: Needs Improvement, max_score: -8}

examples:
  - name: A lost order and no help
    items:
      - values: {account_type: firsthand, order_accuracy: never_arrived, recovery: unresolved}
    verdict: Needs Improvement
    score: -8
  - name: Slips that were made good
    items:
      - {values: {account_type: firsthand, order_accuracy: detail_missed, recovery: made_good}, count: 5}
    verdict: Satisfactory
    score: 0
  - name: Hard orders done right
    items:
      - values: {account_type: firsthand, order_accuracy: exact, order_kind: customised}
      - values: {account_type: firsthand, order_accuracy: exact, order_kind: off_premises}
    verdict: Excellent
    score: 6
