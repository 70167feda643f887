# Base: several returning diners must agree.
policy_id: G5_consistency_V0
aliases: [G5i]
topic: consistency
nouns: {item: review, entity: restaurant}

overview:
  title: Consistency Between Visits
  purpose: >-
    Judge from its reviews whether a diner can count on this restaurant being as good next time as it was last time.
  incident_definition: >-
    Evidence is a firsthand comparison of two or more visits. A single visit, however good or bad, says nothing about
    consistency.

normative:
  terms:
    - ref: shared:ACCOUNT_TYPE
    - ref: consistency:VISIT_HISTORY
    - ref: consistency:STEADINESS
    - ref: consistency:CHANGED_ASPECT
  decision:
    verdicts: [Needs Improvement, Satisfactory, Excellent]
    ordered: true
    rules:
      - verdict: Needs Improvement
        conditions:
          - filter: {account_type: firsthand, visit_history: [repeat, regular], steadiness: [erratic, declined]}
            min_count: 3
          - filter: {account_type: firsthand, visit_history: [repeat, regular], steadiness: declined}
            min_count: 2
            since: {filter: {account_type: firsthand, visit_history: [repeat, regular], steadiness: [steady, improved]}}
      - verdict: Excellent
        conditions:
          - filter: {account_type: firsthand, visit_history: [repeat, regular], steadiness: steady}
            min_count: 3
            except:
              filter: {account_type: firsthand, visit_history: [repeat, regular], steadiness: [erratic, declined]}
              min_count: 2
      - verdict: Satisfactory
        default: true

examples:
  - name: Reports of decline that nobody has contradicted since
    items:
      - {values: {account_type: firsthand, visit_history: regular, steadiness: steady}, age_years: 2}
      - {values: {account_type: firsthand, visit_history: repeat, steadiness: declined}, count: 2, age_years: 1}
    verdict: Needs Improvement
  - name: A later report finds it back on form
    items:
      - {values: {account_type: firsthand, visit_history: repeat, steadiness: declined}, count: 2, age_years: 2}
      - {values: {account_type: firsthand, visit_history: regular, steadiness: improved}, age_years: 1}
    verdict: Satisfactory
  - name: Returning diners find it the same
    items:
      - {values: {account_type: firsthand, visit_history: repeat, steadiness: steady}, count: 3}
    verdict: Excellent
