# Scoring: points alone decide, and regulars count double.
policy_id: G5_consistency_V2
extends: G5_consistency_V1
aliases: [G5k]

normative:
  scoring:
    description: Each comparison of visits is scored by what it found and by how many visits it rests on.
    filter:
      account_type: firsthand
      visit_history: [repeat, regular]
      steadiness: [steady, improved, erratic, declined]
    severity_points:
      - {label: "Steady, says a regular", points: 4, filter: {visit_history: regular, steadiness: steady}}
      - {label: Steady, points: 2, filter: {steadiness: steady}}
      - {label: Improved, points: 1, filter: {steadiness: improved}}
      - {label: "Erratic, says a regular", points: -4, filter: {visit_history: regular, steadiness: erratic}}
      - {label: Erratic, points: -2, filter: {steadiness: erratic}}
      - {label: "Declined, says a regular", points: -6, filter: {visit_history: regular, steadiness: declined}}
      - {label: Declined, points: -3, filter: {steadiness: declined}}
    modifiers:
      - label: The signature dish cannot be relied on
        points: -2
        filter: {changed_aspect: signature_dish, steadiness: [erratic, declined]}
    thresholds:
      - {verdict: Excellent, min_score: 8}
      - {verdict: Needs Improvement, max_score: -7}

examples:
  - name: A regular finds the signature dish spoiled
    items:
      - values: {account_type: firsthand, visit_history: regular, steadiness: declined, changed_aspect: signature_dish}
    verdict: Needs Improvement
    score: -8
  - name: Single visits are not scored
    items:
      - {values: {account_type: firsthand, visit_history: single, steadiness: erratic}, count: 4}
      - values: {account_type: firsthand, visit_history: repeat, steadiness: improved}
    verdict: Satisfactory
    score: 1
  - name: Regulars vouch for it
    items:
      - {values: {account_type: firsthand, visit_history: regular, steadiness: steady}, count: 2}
    verdict: Excellent
    score: 8
