# Override: one guest shut out or driven out decides, and so does a room worth the trip.
policy_id: G4_environment_V1
extends: G4_environment_V0
aliases: [G4j]

normative:
  decision:
    rules:
      - verdict: Needs Improvement
        conditions:
          - exists: {account_type: firsthand, access: barred}
            except: {exists: {account_type: firsthand, access: easy}}
          - exists: {account_type: firsthand, discomfort: drove_out}
          - {filter: {account_type: firsthand, discomfort: [bothered, drove_out]}, min_count: 3}
          - {filter: {account_type: firsthand, room_impression: shabby}, min_count: 3}
      - verdict: Excellent
        logic: ALL
        conditions:
          - any:
              - exists: {account_type: firsthand, room_impression: stunning}
              - {filter: {account_type: firsthand, room_impression: [inviting, stunning]}, min_count: 3}
          - {filter: {account_type: firsthand, discomfort: [bothered, drove_out]}, max_count: 1}
      - verdict: Satisfactory
        default: true

examples:
  - name: A wheelchair user cannot get in
    items:
      - values: {account_type: firsthand, access: barred}
      - {values: {account_type: firsthand, room_impression: inviting}, count: 3}
    verdict: Needs Improvement
  - name: Another guest found a way in without help
    items:
      - values: {account_type: firsthand, access: barred}
      - values: {account_type: firsthand, access: easy}
    verdict: Satisfactory
  - name: A room worth the trip
    items:
      - values: {account_type: firsthand, room_impression: stunning}
    verdict: Excellent
