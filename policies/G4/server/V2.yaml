# Scoring: points alone decide, from care, manner and knowledge.
policy_id: G4_server_V2
extends: G4_server_V1
aliases: [G4c]

normative:
  scoring:
    description: Each review is scored on how the table was looked after, then on the server's manner and knowledge.
    filter: {account_type: firsthand}
    severity_points:
      - {label: Exceptional service, points: 4, filter: {table_service: exceptional}}
      - {label: Attentive service, points: 2, filter: {table_service: attentive}}
      - {label: Neglect, points: -3, filter: {table_service: neglectful}}
      - {label: Adequate or not described, points: 0, filter: {table_service: [adequate, none]}}
    modifiers:
      - {label: Warm manner, points: 1, filter: {server_manner: warm}}
      - {label: Curt manner, points: -2, filter: {server_manner: curt}}
      - {label: Abuse, points: -10, filter: {server_manner: abusive}}
      - {label: Good advice, points: 1, filter: {menu_knowledge: expert}}
      - {label: Did not know the menu, points: -1, filter: {menu_knowledge: lacking}}
    thresholds:
      - {verdict: Excellent, min_score: 8}
      - {verdict: Needs Improvement, max_score: -6}

examples:
  - name: Abuse outweighs attentive evenings
    items:
      - values: {account_type: firsthand, server_manner: abusive, table_service: adequate}
      - {values: {account_type: firsthand, table_service: attentive}, count: 2}
    verdict: Needs Improvement
    score: -6
  - name: Friendly but forgetful
    items:
      - {values: {account_type: firsthand, table_service: neglectful, server_manner: warm}, count: 2}
    verdict: Satisfactory
    score: -4
  - name: Attentive, warm and well informed
    items:
      - values: {account_type: firsthand, table_service: attentive, server_manner: warm, menu_knowledge: expert}
        count: 2
    verdict: Excellent
    score: 8
