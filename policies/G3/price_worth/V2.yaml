# Scoring: points alone decide, on an even scale.
policy_id: G3_price_worth_V2
extends: G3_price_worth_V1
aliases: [G3c]

normative:
  scoring:
    description: Opinions of the price add or take away points, and portions tip the balance.
    filter: {account_type: firsthand, value_opinion: [steal, worth_it, fair, overpriced, rip_off]}
    severity_points:
      - label: Good value on a discount
        points: 1
        filter: {value_opinion: [steal, worth_it], price_evidence: discounted}
      - {label: A steal, points: 4, filter: {value_opinion: steal}}
      - {label: Worth it, points: 2, filter: {value_opinion: worth_it}}
      - {label: Fair, points: 0, filter: {value_opinion: fair}}
      - {label: Overpriced, points: -2, filter: {value_opinion: overpriced}}
      - {label: A rip-off, points: -4, filter: {value_opinion: rip_off}}
    modifiers:
      - {label: Generous portion, points: 1, filter: {portion: generous}}
      - {label: Skimpy portion, points: -1, filter: {portion: skimpy}}
      - label: Too dear even on a discount
        points: -2
        filter: {value_opinion: [overpriced, rip_off], price_evidence: discounted}
    thresholds:
      - {verdict: Good Value, min_score: 5}
      - {verdict: Poor Value, max_score: -5}

examples:
  - name: Small plates at high prices
    items:
      - {values: {account_type: firsthand, value_opinion: overpriced, portion: skimpy}, count: 2}
    verdict: Poor Value
    score: -6
  - name: Discounts earn little
    items:
      - {values: {account_type: firsthand, value_opinion: steal, price_evidence: discounted}, count: 3}
    verdict: Fair Value
    score: 3
  - name: Cheap and plentiful
    items:
      - values: {account_type: firsthand, value_opinion: steal, portion: generous, price_evidence: stated}
    verdict: Good Value
    score: 5
