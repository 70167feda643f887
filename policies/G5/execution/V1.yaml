# Override: one order that is lost or botched twice decides, and so does a hard one done right.
policy_id: G5_execution_V1
extends: G5_execution_V0
aliases: [G5f]

normative:
  decision:
    rules:
      - verdict: Needs Improvement
        conditions:
          - exists: {account_type: firsthand, order_accuracy: never_arrived, recovery: unresolved}
          - exists: {account_type: firsthand, order_accuracy: wrong_or_missing, recovery: failed_again}
          - filter:
              account_type: firsthand
              order_accuracy: [never_arrived, wrong_or_missing]
              recovery: [failed_again, unresolved]
            min_count: 2
          - filter: {account_type: firsthand, order_accuracy: [never_arrived, wrong_or_missing, detail_missed]}
            min_count: 4
            except: {filter: {account_type: firsthand, recovery: made_good}, min_count: 3}
      - verdict: Excellent
        conditions:
          - exists: {account_type: firsthand, order_accuracy: exact, order_kind: customised}
            except:
              exists: {account_type: firsthand, order_accuracy: [never_arrived, wrong_or_missing, detail_missed]}
          - filter: {account_type: firsthand, order_accuracy: exact}
            min_count: 3
            except: {exists: {account_type: firsthand, recovery: [failed_again, unresolved]}}
      - verdict: Satisfactory
        default: true

examples:
  - name: The replacement is wrong too
    items:
      - values: {account_type: firsthand, order_accuracy: wrong_or_missing, recovery: failed_again}
    verdict: Needs Improvement
  - name: A hard order is right and an easy one is not
    items:
      - values: {account_type: firsthand, order_accuracy: exact, order_kind: customised}
      - values: {account_type: firsthand, order_accuracy: detail_missed, order_kind: standard}
    verdict: Satisfactory
  - name: A hard order is right
    items:
      - values: {account_type: firsthand, order_accuracy: exact, order_kind: customised}
    verdict: Excellent
