# Override: the word of one regular can decide.
policy_id: G5_consistency_V1
extends: G5_consistency_V0
aliases: [G5j]

normative:
  decision:
    rules:
      - verdict: Needs Improvement
        conditions:
          - exists:
              account_type: firsthand
              visit_history: regular
              steadiness: declined
              changed_aspect: signature_dish
            since: {filter: {account_type: firsthand, visit_history: regular, steadiness: [steady, improved]}}
          - filter: {account_type: firsthand, visit_history: [repeat, regular], steadiness: [erratic, declined]}
            min_count: 3
          - filter: {account_type: firsthand, visit_history: [repeat, regular], steadiness: declined}
            min_count: 2
            since: {filter: {account_type: firsthand, visit_history: [repeat, regular], steadiness: [steady, improved]}}
      - verdict: Excellent
        conditions:
          - exists: {account_type: firsthand, visit_history: regular, steadiness: steady}
            except:
              exists: {account_type: firsthand, visit_history: [repeat, regular], steadiness: [erratic, declined]}
          - filter: {account_type: firsthand, visit_history: [repeat, regular], steadiness: steady}
            min_count: 3
            except:
              filter: {account_type: firsthand, visit_history: [repeat, regular], steadiness: [erratic, declined]}
              min_count: 2
      - verdict: Satisfactory
        default: true

examples:
  - name: A regular finds the signature dish spoiled
    items:
      - values: {account_type: firsthand, visit_history: regular, steadiness: declined, changed_aspect: signature_dish}
    verdict: Needs Improvement
  - name: A regular is contradicted
    items:
      - values: {account_type: firsthand, visit_history: regular, steadiness: steady}
      - values: {account_type: firsthand, visit_history: repeat, steadiness: erratic}
    verdict: Satisfactory
  - name: A regular has never been let down
    items:
      - values: {account_type: firsthand, visit_history: regular, steadiness: steady}
    verdict: Excellent
