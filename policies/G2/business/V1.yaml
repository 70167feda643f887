# Override: one meal with a client can settle it.
policy_id: G2_business_V1
extends: G2_business_V0
aliases: [G2f]

normative:
  decision:
    rules:
      - verdict: Not Recommended
        conditions:
          - exists: {account_type: firsthand, meeting_outcome: derailed, meeting_kind: client}
          - {filter: {account_type: firsthand, meeting_outcome: [hampered, derailed]}, min_count: 2}
          - {filter: {account_type: firsthand, timekeeping: overran}, min_count: 3}
      - verdict: Recommended
        conditions:
          - exists:
              account_type: firsthand
              meeting_outcome: impressed
              meeting_kind: client
              discretion: confidential
          - filter:
              account_type: firsthand
              meeting_outcome: [workable, impressed]
              meeting_kind: [client, colleagues]
            min_count: 3
            except: {filter: {account_type: firsthand, discretion: overheard}, min_count: 2}
      - verdict: Acceptable
        default: true

examples:
  - name: The host had to apologise to a client
    items:
      - values: {account_type: firsthand, meeting_outcome: derailed, meeting_kind: client}
      - {values: {account_type: firsthand, meeting_outcome: workable, meeting_kind: colleagues}, count: 3}
    verdict: Not Recommended
  - name: A team lunch falls apart
    items:
      - values: {account_type: firsthand, meeting_outcome: derailed, meeting_kind: colleagues}
    verdict: Acceptable
  - name: A client is impressed, in private
    items:
      - values: {account_type: firsthand, meeting_outcome: impressed, meeting_kind: client, discretion: confidential}
    verdict: Recommended
