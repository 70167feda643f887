# Override: abuse is never excused, and one outstanding act counts on a clean record.
policy_id: G4_server_V1
extends: G4_server_V0
aliases: [G4b]

normative:
  decision:
    rules:
      - verdict: Needs Improvement
        conditions:
          - exists: {account_type: firsthand, server_manner: abusive}
          - {filter: {account_type: firsthand, table_service: neglectful}, min_count: 3}
          - {filter: {account_type: firsthand, server_manner: [curt, abusive]}, min_count: 3}
      - verdict: Excellent
        conditions:
          - all:
              - exists: {account_type: firsthand, table_service: exceptional}
              - none:
                  - exists: {account_type: firsthand, table_service: neglectful}
                  - exists: {account_type: firsthand, server_manner: curt}
          - filter: {account_type: firsthand, table_service: [attentive, exceptional]}
            min_count: 3
            except: {filter: {account_type: firsthand, table_service: neglectful}, min_count: 2}
      - verdict: Satisfactory
        default: true

examples:
  - name: A guest is insulted
    items:
      - values: {account_type: firsthand, server_manner: abusive}
      - {values: {account_type: firsthand, table_service: attentive}, count: 5}
    verdict: Needs Improvement
  - name: An outstanding act beside a curt one
    items:
      - values: {account_type: firsthand, table_service: exceptional}
      - values: {account_type: firsthand, server_manner: curt}
    verdict: Satisfactory
  - name: An outstanding act on a clean record
    items:
      - values: {account_type: firsthand, table_service: exceptional}
    verdict: Excellent
