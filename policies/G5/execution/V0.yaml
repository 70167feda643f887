# Base: mistakes must recur, or be left unmended more than once.
policy_id: G5_execution_V0
aliases: [G5e]
topic: execution
nouns: {item: review, entity: restaurant}

overview:
  title: Accuracy of Orders
  purpose: Judge from its reviews whether this restaurant delivers what was ordered, and mends it when it does not.
  incident_definition: >-
    Evidence is a firsthand account of an order that was right or wrong. Every restaurant slips now and then, so what it
    does next matters as much as the slip.

normative:
  terms:
    - ref: shared:ACCOUNT_TYPE
    - ref: execution:ORDER_ACCURACY
    - ref: execution:ORDER_KIND
    - ref: execution:RECOVERY
  decision:
    verdicts: [Needs Improvement, Satisfactory, Excellent]
    ordered: true
    rules:
      - verdict: Needs Improvement
        conditions:
          - filter:
              account_type: firsthand
              order_accuracy: [never_arrived, wrong_or_missing]
              recovery: [failed_again, unresolved]
            min_count: 2
          - filter: {account_type: firsthand, order_accuracy: [never_arrived, wrong_or_missing, detail_missed]}
            min_count: 4
            except: {filter: {account_type: firsthand, recovery: made_good}, min_count: 3}
      - verdict: Excellent
        logic: ALL
        conditions:
          - {filter: {account_type: firsthand, order_accuracy: exact}, min_count: 3}
          - none:
              - exists: {account_type: firsthand, recovery: [failed_again, unresolved]}
      - verdict: Satisfactory
        default: true

examples:
  - name: Wrong dishes that nobody put right
    items:
      - {values: {account_type: firsthand, order_accuracy: wrong_or_missing, recovery: unresolved}, count: 2}
    verdict: Needs Improvement
  - name: Frequent slips, promptly mended
    items:
      - {values: {account_type: firsthand, order_accuracy: detail_missed, recovery: made_good}, count: 4}
    verdict: Satisfactory
  - name: Orders come out right
    items:
      - {values: {account_type: firsthand, order_accuracy: exact}, count: 3}
    verdict: Excellent
