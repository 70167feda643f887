# Rates with a minimum volume, a distinct count, a sum, and tests on the seller's own tier.
policy_id: sellers_V1
nouns: {item: sale, entity: seller}
overview:
  title: Seller Levels
  purpose: Give a marketplace's seller a level, from the sales of the last 365 days.

normative:
  terms:
    - ref: sellers:DEFECT
    - ref: sellers:DAYS_LATE
    - ref: sellers:AMOUNT
    - ref: sellers:BUYER
  decision:
    verdicts: [Below Standard, Standard, Top Rated]
    rules:
      - verdict: Below Standard
        label: too many defects
        conditions:
          - within_window: {max_age_days: 365}
            all:
              - rate: {of: {defect: true}, over: 2%}
              - {filter: {defect: true}, distinct: buyer, min_count: 4}  # one angry buyer cannot sink a seller
      - verdict: Below Standard
        label: too often late
        logic: ALL
        conditions:
          - entity: {tier: {not: new}}
          - rate: {of: {days_late: {over: 2}}, over: 10%, min_volume: 20}
            within_window: {max_age_days: 365}
      - verdict: Top Rated
        logic: ALL
        conditions:
          - entity: {tier: verified}
          - within_window: {max_age_days: 365}
            all:
              - rate: {of: {defect: true}, at_most: 0.5%, min_volume: 100}
              - sum: {of: amount, at_least: 5000}
      - {verdict: Standard, default: true}

examples:
  - name: Defects from four buyers
    items:
      - {values: {defect: true, buyer: "b{n}"}, count: 4}
      - {values: {defect: false}, count: 195}
    verdict: Below Standard
  - name: Exactly 2% is not over 2%
    items:
      - {values: {defect: true, buyer: "b{n}"}, count: 4}
      - {values: {defect: false}, count: 196}
    verdict: Standard
  - name: Many defects from one buyer
    items: [{values: {defect: true, buyer: b1}, count: 10}]
    verdict: Standard
  - name: Late three times in twenty
    entity: {tier: verified}
    items:
      - {values: {days_late: 3}, count: 3}
      - {values: {days_late: 2}, count: 17}
    verdict: Below Standard
  - name: Nineteen sales are too few for a rate of delays
    entity: {tier: verified}
    items: [{values: {days_late: 5}, count: 19}]
    verdict: Standard
  - name: A new seller may be late
    entity: {tier: new}
    items: [{values: {days_late: 5}, count: 30}]
    verdict: Standard
  - name: Just large enough
    entity: {tier: verified}
    items: [{values: {defect: false, amount: 50}, count: 100, age_days: 365}]
    verdict: Top Rated
  - name: Unverified is not verified
    entity: {tier: unverified}
    items: [{values: {defect: false, amount: 50}, count: 100}]
    verdict: Standard
