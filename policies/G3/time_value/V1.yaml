# Override: one very long wait can decide either way.
policy_id: G3_time_value_V1
extends: G3_time_value_V0
aliases: [G3j]

normative:
  decision:
    rules:
      - verdict: Not Worth Waiting
        conditions:
          - exists:
              account_type: firsthand
              wait_payoff: [not_justified, gave_up]
              wait_length: over_an_hour
              wait_estimate: overshot
          - filter: {account_type: firsthand, wait_payoff: [not_justified, gave_up]}
            min_count: 3
            except: {filter: {account_type: firsthand, wait_payoff: [justified, would_wait_again]}, min_count: 6}
      - verdict: Definitely Worth Waiting
        conditions:
          - exists: {account_type: firsthand, wait_payoff: would_wait_again, wait_length: over_an_hour}
            except: {filter: {account_type: firsthand, wait_payoff: [not_justified, gave_up]}, min_count: 2}
          - filter:
              account_type: firsthand
              wait_payoff: [justified, would_wait_again]
              wait_length: [long, over_an_hour]
            min_count: 3
      - verdict: Worth Waiting
        default: true

examples:
  - name: Strung along for over an hour
    items:
      - values: {account_type: firsthand, wait_payoff: gave_up, wait_length: over_an_hour, wait_estimate: overshot}
    verdict: Not Worth Waiting
  - name: One enthusiast against some doubters
    items:
      - values: {account_type: firsthand, wait_payoff: would_wait_again, wait_length: over_an_hour}
      - {values: {account_type: firsthand, wait_payoff: not_justified, wait_length: long}, count: 2}
    verdict: Worth Waiting
  - name: Over an hour, and would do it again
    items:
      - values: {account_type: firsthand, wait_payoff: would_wait_again, wait_length: over_an_hour}
    verdict: Definitely Worth Waiting
