# Strikes that lapse after 90 days, and a run of three that never does.
policy_id: strikes_V1
nouns: {item: violation, entity: channel}
overview:
  title: Channel Standing
  purpose: Decide from its violations whether a channel may go on publishing.
  incident_definition: A strike is a violation that was not overturned.

normative:
  terms:
    - ref: strikes:SEVERITY
    - ref: strikes:OVERTURNED
  decision:
    verdicts: [Good, Warned, Restricted, Terminated]
    rules:
      - verdict: Terminated
        conditions:
          - exists: {overturned: false, severity: severe}
          - {filter: {overturned: false}, min_count: 3, within_any_days: 90}
      - verdict: Restricted
        conditions:
          - {filter: {overturned: false}, min_count: 2, within_window: {max_age_days: 90}}
      - verdict: Warned
        conditions:
          - {exists: {overturned: false}, within_window: {max_age_days: 90}}
      - {verdict: Good, default: true}

examples:
  - name: A severe strike never lapses
    items: [{values: {severity: severe}, age_years: 5}]
    verdict: Terminated
  - name: An overturned violation is no strike
    items: [{values: {severity: severe, overturned: true}}]
    verdict: Good
  - name: Three strikes in 90 days, long ago
    items:
      - {values: {severity: minor}, age_days: 490}
      - {values: {severity: minor}, age_days: 450}
      - {values: {severity: minor}, age_days: 400}
    verdict: Terminated
  - name: Three strikes in 91 days
    items:
      - {values: {severity: minor}, age_days: 91}
      - {values: {severity: minor}, age_days: 40}
      - {values: {severity: minor}}
    verdict: Restricted
  - name: A strike is live on its 90th day
    items: [{values: {severity: minor}, age_days: 90}]
    verdict: Warned
  - name: And has lapsed on the next
    items: [{values: {severity: minor}, age_days: 91}]
    verdict: Good
