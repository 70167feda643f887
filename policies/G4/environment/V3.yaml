# Recency: buildings change slowly, but much recent praise points to a refit.
policy_id: G4_environment_V3
extends: G4_environment_V2
aliases: [G4l]

normative:
  scoring:
    recency_rules:
      - {max_age_years: 3, factor: 1}
      - factor: 0.5
        discard_when:
          filter: {account_type: firsthand, room_impression: [inviting, stunning]}
          min_count: 5
          max_age_years: 1

examples:
  - name: An old building stays shabby
    items:
      - {values: {account_type: firsthand, room_impression: shabby, discomfort: bothered}, count: 4, age_years: 6}
    verdict: Needs Improvement
    score: -10
  - name: Old praise counts for less
    items:
      - {values: {account_type: firsthand, room_impression: stunning}, count: 3, age_years: 4}
    verdict: Satisfactory
    score: 6
  - name: A refit clears the old complaints
    items:
      - {values: {account_type: firsthand, room_impression: shabby, discomfort: bothered}, count: 4, age_years: 6}
      - {values: {account_type: firsthand, room_impression: inviting}, count: 5}
    verdict: Excellent
    score: 10
