# Recency: lunch service changes with the management, so meetings fade within a few years.
policy_id: G2_business_V3
extends: G2_business_V2
aliases: [G2h]

normative:
  scoring:
    recency_rules:
      - {max_age_years: 1.5, factor: 1}
      - {max_age_years: 3, factor: 0.5}
      - factor: 0.25
        discard_when:
          filter: {account_type: firsthand, meeting_outcome: [workable, impressed], meeting_kind: client}
          min_count: 3
          max_age_years: 1.5

examples:
  - name: A derailed client meeting still counts after a while
    items:
      - {values: {account_type: firsthand, meeting_outcome: derailed, meeting_kind: client}, age_years: 2}
    verdict: Not Recommended
    score: -5
  - name: Long ago, it counts for little
    items:
      - {values: {account_type: firsthand, meeting_outcome: derailed, meeting_kind: client}, age_years: 4}
    verdict: Acceptable
    score: -2.5
  - name: Recent client meals clear it
    items:
      - {values: {account_type: firsthand, meeting_outcome: derailed, meeting_kind: client}, age_years: 4}
      - values: {account_type: firsthand, meeting_outcome: workable, meeting_kind: client, timekeeping: on_schedule}
        count: 3
    verdict: Recommended
    score: 9
