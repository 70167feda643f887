# Scoring: points alone decide, by how deliberate the charge looks.
policy_id: G3_hidden_costs_V2
extends: G3_hidden_costs_V1
aliases: [G3g]

normative:
  scoring:
    description: Each surprise charge adds to a risk score. Putting it right takes some of that away.
    filter:
      account_type: firsthand
      extra_charge: [altered_payment, wrong_bill, added_fee, priced_extra]
      disclosure: [fine_print, undisclosed, not_applicable]
    severity_points:
      - {label: Altered payment, points: 10, filter: {extra_charge: altered_payment}}
      - {label: Wrong bill, points: 4, filter: {extra_charge: wrong_bill}}
      - {label: Unannounced fee, points: 4, filter: {extra_charge: added_fee, disclosure: undisclosed}}
      - {label: Unannounced price on an extra, points: 3, filter: {extra_charge: priced_extra, disclosure: undisclosed}}
      - {label: Other surprise on the bill, points: 2, filter: {extra_charge: [added_fee, priced_extra]}}
    modifiers:
      - {label: Refund refused, points: 4, filter: {remedy: refused}}
      - {label: Refunded, points: -2, filter: {remedy: refunded}}
    thresholds:
      - {verdict: Critical Risk, min_score: 14}
      - {verdict: High Risk, min_score: 6}

examples:
  - name: Mistakes that were put right
    items:
      - values: {account_type: firsthand, extra_charge: wrong_bill, disclosure: undisclosed, remedy: refunded}
        count: 2
    verdict: Low Risk
    score: 4
  - name: A fee in the fine print
    items:
      - {values: {account_type: firsthand, extra_charge: added_fee, disclosure: fine_print}, count: 3}
    verdict: High Risk
    score: 6
  - name: An overcharged card and no refund
    items:
      - values: {account_type: firsthand, extra_charge: altered_payment, disclosure: undisclosed, remedy: refused}
    verdict: Critical Risk
    score: 14
