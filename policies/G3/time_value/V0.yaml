# Base: several diners must have waited and agreed.
policy_id: G3_time_value_V0
aliases: [G3i]
topic: time_value
nouns: {item: review, entity: restaurant}

overview:
  title: Worth the Wait
  purpose: Judge from its reviews whether a meal at this restaurant repays the time spent waiting for it.
  incident_definition: >-
    Evidence is a firsthand account of a wait, with the reviewer's opinion of it afterwards. A long wait is not a fault
    in itself: it is the strongest praise when the diner would queue again.

normative:
  terms:
    - ref: shared:ACCOUNT_TYPE
    - ref: time_value:WAIT_LENGTH
    - ref: time_value:WAIT_PAYOFF
    - ref: time_value:WAIT_ESTIMATE
    - ref: time_value:WAIT_COMFORT
  decision:
    verdicts: [Not Worth Waiting, Worth Waiting, Definitely Worth Waiting]
    ordered: true
    rules:
      - verdict: Not Worth Waiting
        conditions:
          - filter: {account_type: firsthand, wait_payoff: [not_justified, gave_up]}
            min_count: 3
            except: {filter: {account_type: firsthand, wait_payoff: [justified, would_wait_again]}, min_count: 6}
      - verdict: Definitely Worth Waiting
        conditions:
          - filter:
              account_type: firsthand
              wait_payoff: [justified, would_wait_again]
              wait_length: [long, over_an_hour]
            min_count: 3
      - verdict: Worth Waiting
        default: true

examples:
  - name: Diners regret the queue or leave it
    items:
      - {values: {account_type: firsthand, wait_payoff: not_justified, wait_length: long}, count: 2}
      - values: {account_type: firsthand, wait_payoff: gave_up, wait_length: long}
    verdict: Not Worth Waiting
  - name: Short waits prove little
    items:
      - {values: {account_type: firsthand, wait_payoff: justified, wait_length: short}, count: 4}
    verdict: Worth Waiting
  - name: Long waits that paid off
    items:
      - {values: {account_type: firsthand, wait_payoff: justified, wait_length: long}, count: 3}
    verdict: Definitely Worth Waiting
