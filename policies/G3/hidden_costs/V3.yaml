# Recency: billing habits change, and a run of clean bills clears the older surprises.
policy_id: G3_hidden_costs_V3
extends: G3_hidden_costs_V2
aliases: [G3h]

normative:
  scoring:
    recency_rules:
      - {max_age_years: 1, factor: 1}
      - factor: 0.5
        discard_when:
          filter: {account_type: firsthand, extra_charge: clean_bill}
          min_count: 5
          max_age_years: 1

examples:
  - name: A recent overcharge
    items:
      - values: {account_type: firsthand, extra_charge: altered_payment, disclosure: undisclosed, remedy: refused}
        age_days: 300
    verdict: Critical Risk
    score: 14
  - name: An older one never fades completely
    items:
      - values: {account_type: firsthand, extra_charge: altered_payment, disclosure: undisclosed, remedy: refused}
        age_years: 8
    verdict: High Risk
    score: 7
  - name: Clean bills clear it
    items:
      - values: {account_type: firsthand, extra_charge: altered_payment, disclosure: undisclosed, remedy: refused}
        age_years: 2
      - {values: {account_type: firsthand, extra_charge: clean_bill}, count: 5}
    verdict: Low Risk
    score: 0
