# Recency: waiting staff turn over quickly, and a good new team is not blamed for the old one.
policy_id: G4_server_V3
extends: G4_server_V2
aliases: [G4d]

normative:
  scoring:
    recency_rules:
      - {max_age_years: 1, factor: 1}
      - {max_age_years: 2, factor: 0.4}
      - factor: 0.1
        discard_when:
          filter: {account_type: firsthand, table_service: [attentive, exceptional]}
          min_count: 4
          max_age_years: 1

examples:
  - name: The present team neglects its tables
    items:
      - {values: {account_type: firsthand, table_service: neglectful}, count: 2, age_days: 100}
    verdict: Needs Improvement
    score: -6
  - name: So did an earlier one
    items:
      - {values: {account_type: firsthand, table_service: neglectful}, count: 2, age_years: 2}
    verdict: Satisfactory
    score: -2.4
  - name: A new team starts afresh
    items:
      - {values: {account_type: firsthand, server_manner: abusive, table_service: neglectful}, count: 3, age_years: 3}
      - {values: {account_type: firsthand, table_service: attentive}, count: 4}
    verdict: Excellent
    score: 8
