# Base: surprises must recur before they look like a practice.
policy_id: G3_hidden_costs_V0
aliases: [G3e]
topic: hidden_costs
nouns: {item: review, entity: restaurant}

overview:
  title: Risk of Hidden Costs
  purpose: Judge from its reviews how likely a diner at this restaurant is to pay more than the menu led them to expect.
  incident_definition: >-
    A surprise charge is one that the reviewer met firsthand and could not reasonably have foreseen. High prices are not
    surprises, and neither is a fee that was plainly announced.

normative:
  terms:
    - ref: shared:ACCOUNT_TYPE
    - ref: hidden_costs:EXTRA_CHARGE
    - ref: hidden_costs:DISCLOSURE
    - ref: hidden_costs:REMEDY
  decision:
    verdicts: [Low Risk, High Risk, Critical Risk]
    ordered: true
    rules:
      - verdict: Critical Risk
        conditions:
          - {filter: {account_type: firsthand, extra_charge: altered_payment}, min_count: 2}
          - {filter: {account_type: firsthand, extra_charge: wrong_bill, remedy: refused}, min_count: 3}
      - verdict: High Risk
        conditions:
          - filter:
              account_type: firsthand
              extra_charge: [added_fee, priced_extra]
              disclosure: [fine_print, undisclosed]
            min_count: 3
          - {filter: {account_type: firsthand, extra_charge: [altered_payment, wrong_bill]}, min_count: 2}
      - verdict: Low Risk
        default: true

examples:
  - name: An announced fee is no surprise
    items:
      - {values: {account_type: firsthand, extra_charge: added_fee, disclosure: upfront}, count: 5}
    verdict: Low Risk
  - name: A fee that diners keep missing
    items:
      - {values: {account_type: firsthand, extra_charge: added_fee, disclosure: fine_print}, count: 3}
    verdict: High Risk
  - name: Cards are overcharged more than once
    items:
      - {values: {account_type: firsthand, extra_charge: altered_payment}, count: 2}
    verdict: Critical Risk
