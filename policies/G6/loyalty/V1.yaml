# Override: one regular who turns against it, or who recruits for it, decides.
policy_id: G6_loyalty_V1
extends: G6_loyalty_V0
aliases: [G6j]

normative:
  decision:
    rules:
      - verdict: Low Loyalty
        conditions:
          - exists: {account_type: firsthand, patronage: regular, return_intent: never_again, advocacy: warns_off}
            most_recent: 10
          - filter: {account_type: firsthand, patronage: regular, return_intent: [doubtful, never_again]}
            min_count: 2
          - filter: {account_type: firsthand, return_intent: never_again, patronage: [regular, returning, newcomer]}
            min_count: 3
            except: {filter: {account_type: firsthand, return_intent: [committed, willing]}, min_count: 5}
      - verdict: High Loyalty
        conditions:
          - exists: {account_type: firsthand, patronage: regular, return_intent: committed, advocacy: brings_others}
            except: {exists: {account_type: firsthand, patronage: regular, return_intent: never_again}}
          - filter: {account_type: firsthand, patronage: [regular, returning], return_intent: [committed, willing]}
            min_count: 3
          - {filter: {account_type: firsthand, advocacy: brings_others}, min_count: 2}
      - verdict: Moderate Loyalty
        default: true

examples:
  - name: A regular leaves and warns others off
    items:
      - values: {account_type: firsthand, patronage: regular, return_intent: never_again, advocacy: warns_off}
    verdict: Low Loyalty
  - name: Many reviews have come since that regular left
    items:
      - values: {account_type: firsthand, patronage: regular, return_intent: never_again, advocacy: warns_off}
        age_years: 1
      - {values: {account_type: firsthand, patronage: newcomer, return_intent: willing}, count: 10}
    verdict: Moderate Loyalty
  - name: A regular keeps bringing friends
    items:
      - values: {account_type: firsthand, patronage: regular, return_intent: committed, advocacy: brings_others}
    verdict: High Loyalty
