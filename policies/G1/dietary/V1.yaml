# Override: one illness, or one false label, is enough.
policy_id: G1_dietary_V1
extends: G1_dietary_V0
aliases: [G1f]

normative:
  decision:
    rules:
      - verdict: Critical Risk
        conditions:
          - exists: {account_type: firsthand, diet_outcome: made_ill, diet_kind: medical}
          - {filter: {account_type: firsthand, diet_outcome: made_ill}, min_count: 2}
          - filter: {account_type: firsthand, diet_outcome: [eaten, made_ill], diet_kind: [medical, religious, ethical]}
            min_count: 3
      - verdict: High Risk
        conditions:
          - exists: {account_type: firsthand, diet_outcome: [eaten, made_ill], diet_kind: [medical, religious, ethical]}
          - exists: {account_type: firsthand, menu_label: wrong}
          - {filter: {account_type: firsthand, diet_outcome: [caught_in_time, eaten, made_ill]}, min_count: 2}
      - verdict: Low Risk
        default: true

examples:
  - name: A slip against a preference
    items:
      - values: {account_type: firsthand, diet_outcome: eaten, diet_kind: preference}
    verdict: Low Risk
  - name: A false label, even when it was noticed
    items:
      - values: {account_type: firsthand, diet_outcome: caught_in_time, menu_label: wrong}
    verdict: High Risk
  - name: A guest with coeliac disease falls ill
    items:
      - values: {account_type: firsthand, diet_outcome: made_ill, diet_kind: medical}
    verdict: Critical Risk
