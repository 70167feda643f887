# Base: several guests must be staying, or leaving.
policy_id: G6_loyalty_V0
aliases: [G6i]
topic: loyalty
nouns: {item: review, entity: restaurant}

overview:
  title: Customer Loyalty
  purpose: Judge from its reviews whether this restaurant keeps its guests and wins new ones through them.
  incident_definition: >-
    Evidence is what reviewers say firsthand about their own visits, plans and recommendations. What people have done
    counts for more than what they promise, and a visitor from afar who will not return has not been lost.

normative:
  terms:
    - ref: shared:ACCOUNT_TYPE
    - ref: loyalty:PATRONAGE
    - ref: loyalty:RETURN_INTENT
    - ref: loyalty:ADVOCACY
  decision:
    verdicts: [Low Loyalty, Moderate Loyalty, High Loyalty]
    ordered: true
    rules:
      - verdict: Low Loyalty
        conditions:
          - filter: {account_type: firsthand, patronage: regular, return_intent: [doubtful, never_again]}
            min_count: 2
          - filter: {account_type: firsthand, return_intent: never_again, patronage: [regular, returning, newcomer]}
            min_count: 3
            except: {filter: {account_type: firsthand, return_intent: [committed, willing]}, min_count: 5}
      - verdict: High Loyalty
        conditions:
          - filter: {account_type: firsthand, patronage: [regular, returning], return_intent: [committed, willing]}
            min_count: 3
          - {filter: {account_type: firsthand, advocacy: brings_others}, min_count: 2}
      - verdict: Moderate Loyalty
        default: true

examples:
  - name: Regulars are drifting away
    items:
      - {values: {account_type: firsthand, patronage: regular, return_intent: doubtful}, count: 2}
    verdict: Low Loyalty
  - name: Promises from first visits
    items:
      - {values: {account_type: firsthand, patronage: newcomer, return_intent: willing}, count: 5}
    verdict: Moderate Loyalty
  - name: Guests come back and mean to again
    items:
      - {values: {account_type: firsthand, patronage: returning, return_intent: willing}, count: 3}
    verdict: High Loyalty
