# Override: one charge that the restaurant would not give back is enough.
policy_id: G3_hidden_costs_V1
extends: G3_hidden_costs_V0
aliases: [G3f]

normative:
  decision:
    rules:
      - verdict: Critical Risk
        conditions:
          - exists: {account_type: firsthand, extra_charge: altered_payment, remedy: refused}
          - {filter: {account_type: firsthand, extra_charge: altered_payment}, min_count: 2}
          - {filter: {account_type: firsthand, extra_charge: wrong_bill, remedy: refused}, min_count: 3}
      - verdict: High Risk
        conditions:
          - exists: {account_type: firsthand, extra_charge: altered_payment}
          - exists:
              account_type: firsthand
              extra_charge: [wrong_bill, added_fee]
              disclosure: undisclosed
              remedy: refused
          - filter:
              account_type: firsthand
              extra_charge: [added_fee, priced_extra]
              disclosure: [fine_print, undisclosed]
            min_count: 3
          - {filter: {account_type: firsthand, extra_charge: [altered_payment, wrong_bill]}, min_count: 2}
      - verdict: Low Risk
        default: true

examples:
  - name: An honest mistake, put right
    items:
      - values: {account_type: firsthand, extra_charge: wrong_bill, disclosure: undisclosed, remedy: refunded}
    verdict: Low Risk
  - name: An unannounced fee that was not removed
    items:
      - values: {account_type: firsthand, extra_charge: added_fee, disclosure: undisclosed, remedy: refused}
    verdict: High Risk
  - name: An overcharged card and no refund
    items:
      - values: {account_type: firsthand, extra_charge: altered_payment, remedy: refused}
    verdict: Critical Risk
