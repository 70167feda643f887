# Scoring: points alone decide, and comfort and access outweigh looks.
policy_id: G4_environment_V2
extends: G4_environment_V1
aliases: [G4k]

normative:
  scoring:
    description: Each review is scored on the look of the room, then on comfort and access.
    filter: {account_type: firsthand}
    severity_points:
      - {label: Stunning room, points: 4, filter: {room_impression: stunning}}
      - {label: Inviting room, points: 2, filter: {room_impression: inviting}}
      - {label: Shabby room, points: -2, filter: {room_impression: shabby}}
      - {label: Plain or not described, points: 0, filter: {room_impression: [plain, none]}}
    modifiers:
      - {label: Comfortable, points: 1, filter: {discomfort: comfortable}}
      - {label: Uncomfortable, points: -3, filter: {discomfort: bothered}}
      - {label: Driven out, points: -7, filter: {discomfort: drove_out}}
      - {label: Easy access, points: 1, filter: {access: easy}}
      - {label: Awkward access, points: -2, filter: {access: awkward}}
      - {label: No access, points: -7, filter: {access: barred}}
    thresholds:
      - {verdict: Excellent, min_score: 9}
      - {verdict: Needs Improvement, max_score: -7}

examples:
  - name: Driven out by the heat
    items:
      - values: {account_type: firsthand, room_impression: plain, discomfort: drove_out}
    verdict: Needs Improvement
    score: -7
  - name: Lovely, and too loud
    items:
      - {values: {account_type: firsthand, room_impression: stunning, discomfort: bothered}, count: 3}
    verdict: Satisfactory
    score: 3
  - name: Inviting and comfortable
    items:
      - {values: {account_type: firsthand, room_impression: inviting, discomfort: comfortable}, count: 3}
    verdict: Excellent
    score: 9
