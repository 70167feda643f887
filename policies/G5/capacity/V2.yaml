# Scoring: points alone decide, and the same performance is worth more the fuller the room.
policy_id: G5_capacity_V2
extends: G5_capacity_V1
aliases: [G5c]

normative:
  scoring:
    description: Each visit is scored by how the restaurant coped, given its crowd.
    filter: {account_type: firsthand, coping: [seamless, managed, strained, collapsed]}
    severity_points:
      - {label: Seamless when packed, points: 5, filter: {coping: seamless, crowd_level: packed}}
      - {label: Seamless when busy, points: 3, filter: {coping: seamless, crowd_level: busy}}
      - {label: Managed a crowd, points: 1, filter: {coping: managed, crowd_level: [busy, packed]}}
      - {label: Strained when packed, points: -2, filter: {coping: strained, crowd_level: packed}}
      - {label: Strained with room to spare, points: -4, filter: {coping: strained, crowd_level: [busy, quiet]}}
      - {label: "Strained, crowd unknown", points: -3, filter: {coping: strained}}
      - {label: Collapse, points: -8, filter: {coping: collapsed}}
    modifiers:
      - {label: Short-handed, points: -1, filter: {staffing: short_handed}}
      - {label: Staffed for the rush, points: 1, filter: {staffing: well_staffed, crowd_level: [busy, packed]}}
    thresholds:
      - {verdict: Excellent, min_score: 9}
      - {verdict: Needs Improvement, max_score: -8}

examples:
  - name: Too few staff for a quiet night
    items:
      - {values: {account_type: firsthand, coping: strained, crowd_level: quiet, staffing: short_handed}, count: 2}
    verdict: Needs Improvement
    score: -10
  - name: Some strain at the very peak
    items:
      - {values: {account_type: firsthand, coping: strained, crowd_level: packed}, count: 2}
      - values: {account_type: firsthand, coping: seamless, crowd_level: busy}
    verdict: Satisfactory
    score: -1
  - name: Full houses run like clockwork
    items:
      - {values: {account_type: firsthand, coping: seamless, crowd_level: packed}, count: 2}
    verdict: Excellent
    score: 10
