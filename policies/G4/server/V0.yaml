# Base: it takes a pattern to tell the team from one server's bad day.
policy_id: G4_server_V0
aliases: [G4a]
topic: server
nouns: {item: review, entity: restaurant}

overview:
  title: Quality of Table Service
  purpose: Judge from its reviews how well the waiting staff of this restaurant look after their guests.
  incident_definition: >-
    Evidence is a firsthand account of what a server did or said. Faults of the kitchen or the building are not held
    against the servers.

normative:
  terms:
    - ref: shared:ACCOUNT_TYPE
    - ref: server:TABLE_SERVICE
    - ref: server:SERVER_MANNER
    - ref: server:MENU_KNOWLEDGE
  decision:
    verdicts: [Needs Improvement, Satisfactory, Excellent]
    ordered: true
    rules:
      - verdict: Needs Improvement
        conditions:
          - {filter: {account_type: firsthand, table_service: neglectful}, min_count: 3}
          - {filter: {account_type: firsthand, server_manner: [curt, abusive]}, min_count: 3}
      - verdict: Excellent
        conditions:
          - filter: {account_type: firsthand, table_service: [attentive, exceptional]}
            min_count: 3
            except: {filter: {account_type: firsthand, table_service: neglectful}, min_count: 2}
      - verdict: Satisfactory
        default: true

examples:
  - name: Guests keep meeting rudeness
    items:
      - {values: {account_type: firsthand, server_manner: curt}, count: 3}
    verdict: Needs Improvement
  - name: Good service, but not for everyone
    items:
      - {values: {account_type: firsthand, table_service: attentive}, count: 3}
      - {values: {account_type: firsthand, table_service: neglectful}, count: 2}
    verdict: Satisfactory
  - name: Reliably attentive
    items:
      - {values: {account_type: firsthand, table_service: attentive}, count: 3}
    verdict: Excellent
