# Scoring: points alone decide, and the longer the wait, the more its verdict says.
policy_id: G3_time_value_V2
extends: G3_time_value_V1
aliases: [G3k]

normative:
  scoring:
    description: Each wait is scored by whether it paid off, and by how the restaurant managed it.
    filter: {account_type: firsthand, wait_payoff: [would_wait_again, justified, not_justified, gave_up]}
    severity_points:
      - {label: Would wait again, points: 3, filter: {wait_payoff: would_wait_again}}
      - {label: Wait justified, points: 1, filter: {wait_payoff: justified}}
      - {label: Not even worth a short wait, points: -4, filter: {wait_payoff: not_justified, wait_length: short}}
      - {label: Wait not justified, points: -2, filter: {wait_payoff: not_justified}}
      - {label: Gave up waiting, points: -3, filter: {wait_payoff: gave_up}}
    modifiers:
      - label: Repaid a very long wait
        points: 2
        filter: {wait_payoff: [justified, would_wait_again], wait_length: over_an_hour}
      - {label: Misleading estimate, points: -2, filter: {wait_estimate: overshot}}
      - {label: Honest estimate, points: 0.5, filter: {wait_estimate: kept}}
      - {label: Wait made easy, points: 0.5, filter: {wait_comfort: eased}}
      - {label: Wait made miserable, points: -1, filter: {wait_comfort: unpleasant}}
    thresholds:
      - {verdict: Definitely Worth Waiting, min_score: 8}
      - {verdict: Not Worth Waiting, max_score: -6}

examples:
  - name: Misled, and left out in the cold
    items:
      - values: {account_type: firsthand, wait_payoff: gave_up, wait_estimate: overshot, wait_comfort: unpleasant}
    verdict: Not Worth Waiting
    score: -6
  - name: Ordinary waits, well managed
    items:
      - {values: {account_type: firsthand, wait_payoff: justified, wait_estimate: kept, wait_comfort: eased}, count: 3}
    verdict: Worth Waiting
    score: 6
  - name: Worth a very long queue
    items:
      - {values: {account_type: firsthand, wait_payoff: would_wait_again, wait_length: over_an_hour}, count: 2}
    verdict: Definitely Worth Waiting
    score: 10
