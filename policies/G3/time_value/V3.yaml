# Recency: queues come and go with fashion, so the last months count extra.
policy_id: G3_time_value_V3
extends: G3_time_value_V2
aliases: [G3l]

normative:
  scoring:
    recency_rules:
      - {max_age_days: 90, factor: 1.5}
      - {max_age_years: 1, factor: 1}
      - {max_age_years: 2, factor: 0.5}
      - factor: 0.1

examples:
  - name: Regrets from the last few weeks
    items:
      - {values: {account_type: firsthand, wait_payoff: not_justified, wait_length: long}, count: 2, age_days: 30}
    verdict: Not Worth Waiting
    score: -6
  - name: The queues of its opening year
    items:
      - values: {account_type: firsthand, wait_payoff: would_wait_again, wait_length: over_an_hour}
        count: 6
        age_years: 3
    verdict: Worth Waiting
    score: 3
  - name: Worth the queue right now
    items:
      - {values: {account_type: firsthand, wait_payoff: would_wait_again, wait_length: long}, count: 2, age_days: 90}
    verdict: Definitely Worth Waiting
    score: 9
