# Override: one breakdown decides until the restaurant has shown that it can cope.
policy_id: G5_capacity_V1
extends: G5_capacity_V0
aliases: [G5b]

normative:
  decision:
    rules:
      - verdict: Needs Improvement
        conditions:
          - exists: {account_type: firsthand, coping: collapsed}
            except: {filter: {account_type: firsthand, coping: [seamless, managed], crowd_level: packed}, min_count: 2}
          - {filter: {account_type: firsthand, coping: [strained, collapsed], crowd_level: quiet}, min_count: 2}
          - {filter: {account_type: firsthand, coping: [strained, collapsed]}, min_count: 3}
      - verdict: Excellent
        conditions:
          - exists: {account_type: firsthand, coping: seamless, crowd_level: packed}
            except: {exists: {account_type: firsthand, coping: [strained, collapsed]}}
          - {filter: {account_type: firsthand, coping: seamless, crowd_level: [busy, packed]}, min_count: 3}
      - verdict: Satisfactory
        default: true

examples:
  - name: Service breaks down
    items:
      - values: {account_type: firsthand, coping: collapsed, crowd_level: packed}
    verdict: Needs Improvement
  - name: Other full houses were handled
    items:
      - values: {account_type: firsthand, coping: collapsed, crowd_level: packed}
      - {values: {account_type: firsthand, coping: managed, crowd_level: packed}, count: 2}
    verdict: Satisfactory
  - name: A full house without a slip
    items:
      - values: {account_type: firsthand, coping: seamless, crowd_level: packed}
    verdict: Excellent
