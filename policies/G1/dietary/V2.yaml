# Scoring: points alone decide, by how far the breach went and what was at stake.
policy_id: G1_dietary_V2
extends: G1_dietary_V1
aliases: [G1g]

normative:
  scoring:
    description: >-
      Each breach adds to a risk score, and more so when the diet was not a free choice or the guest was misled.
    filter: {account_type: firsthand, diet_outcome: [caught_in_time, eaten, made_ill]}
    severity_points:
      - {label: Guest made ill, points: 9, filter: {diet_outcome: made_ill}}
      - {label: Excluded food eaten, points: 4, filter: {diet_outcome: eaten}}
      - {label: Near miss, points: 1, filter: {diet_outcome: caught_in_time}}
    modifiers:
      - {label: Health or faith at stake, points: 2, filter: {diet_kind: [medical, religious]}}
      - {label: False label, points: 3, filter: {menu_label: wrong}}
      - {label: Complaint brushed off, points: 2, filter: {staff_response: dismissive}}
    thresholds:
      - {verdict: Critical Risk, min_score: 11}
      - {verdict: High Risk, min_score: 5}

examples:
  - name: Near misses weigh little
    items:
      - {values: {account_type: firsthand, diet_outcome: caught_in_time, diet_kind: ethical}, count: 3}
    verdict: Low Risk
    score: 3
  - name: A religious diet is broken
    items:
      - values: {account_type: firsthand, diet_outcome: eaten, diet_kind: religious}
    verdict: High Risk
    score: 6
  - name: A false label makes a guest ill
    items:
      - values: {account_type: firsthand, diet_outcome: made_ill, diet_kind: medical, menu_label: wrong}
    verdict: Critical Risk
    score: 14
