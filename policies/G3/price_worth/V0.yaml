# Base: several diners must agree about the price.
policy_id: G3_price_worth_V0
aliases: [G3a]
topic: price_worth
nouns: {item: review, entity: restaurant}

overview:
  title: Value for Money
  purpose: >-
    Judge from its reviews whether a meal at this restaurant is worth its price. An expensive meal can be good value,
    and a cheap one poor.
  incident_definition: >-
    Evidence is a firsthand opinion that weighs what was served against what was paid. Praise that rests on a discount
    says little about the ordinary price.

normative:
  terms:
    - ref: shared:ACCOUNT_TYPE
    - ref: price_worth:VALUE_OPINION
    - ref: price_worth:PORTION
    - ref: price_worth:PRICE_EVIDENCE
  decision:
    verdicts: [Poor Value, Fair Value, Good Value]
    ordered: true
    rules:
      - verdict: Poor Value
        conditions:
          - filter: {account_type: firsthand, value_opinion: [overpriced, rip_off]}
            min_count: 3
            except: {filter: {account_type: firsthand, value_opinion: [worth_it, steal]}, min_count: 6}
      - verdict: Good Value
        conditions:
          - filter: {account_type: firsthand, value_opinion: [worth_it, steal], price_evidence: [stated, unstated]}
            min_count: 3
      - verdict: Fair Value
        default: true

examples:
  - name: Diners keep finding it too dear
    items:
      - {values: {account_type: firsthand, value_opinion: overpriced}, count: 3}
      - {values: {account_type: firsthand, value_opinion: worth_it}, count: 2}
    verdict: Poor Value
  - name: Bargains that came from a voucher
    items:
      - {values: {account_type: firsthand, value_opinion: steal, price_evidence: discounted}, count: 4}
    verdict: Fair Value
  - name: Worth it at the ordinary price
    items:
      - {values: {account_type: firsthand, value_opinion: worth_it, price_evidence: unstated}, count: 3}
    verdict: Good Value
