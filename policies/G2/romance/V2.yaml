# Scoring: points alone decide, and milestones raise the stakes both ways.
policy_id: G2_romance_V2
extends: G2_romance_V1
aliases: [G2c]

normative:
  scoring:
    description: Dates that went well add points and dates that went badly take them away.
    filter: {account_type: firsthand, date_outcome: [magical, pleasant, flat, ruined]}
    severity_points:
      - {label: Magical evening, points: 5, filter: {date_outcome: magical}}
      - {label: Pleasant date, points: 2, filter: {date_outcome: pleasant}}
      - {label: Flat date, points: -2, filter: {date_outcome: flat}}
      - {label: Ruined evening, points: -6, filter: {date_outcome: ruined}}
    modifiers:
      - {label: Milestone made, points: 2, filter: {date_occasion: milestone, date_outcome: magical}}
      - {label: Milestone spoiled, points: -3, filter: {date_occasion: milestone, date_outcome: [flat, ruined]}}
      - {label: A table to themselves, points: 1, filter: {privacy: secluded}}
      - {label: No privacy, points: -1, filter: {privacy: exposed}}
      - {label: Thoughtful gesture, points: 1, filter: {special_touch: delivered}}
      - {label: Forgotten arrangement, points: -3, filter: {special_touch: forgotten}}
    thresholds:
      - {verdict: Recommended, min_score: 8}
      - {verdict: Not Recommended, max_score: -6}

examples:
  - name: The flowers never came for an anniversary
    items:
      - values: {account_type: firsthand, date_outcome: flat, date_occasion: milestone, special_touch: forgotten}
    verdict: Not Recommended
    score: -8
  - name: Pleasant dates in a crowded room
    items:
      - {values: {account_type: firsthand, date_outcome: pleasant, privacy: exposed}, count: 4}
    verdict: Acceptable
    score: 4
  - name: A proposal at a secluded table
    items:
      - values: {account_type: firsthand, date_outcome: magical, date_occasion: milestone, privacy: secluded}
    verdict: Recommended
    score: 8
