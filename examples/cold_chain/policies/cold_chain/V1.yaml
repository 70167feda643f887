# An early-warning score: bands of points on the latest reading, and a rule for one very bad component.
policy_id: cold_chain_V1
nouns: {item: reading, entity: fridge}
overview:
  title: Cold Chain Warning
  purpose: Decide from its latest reading how soon someone must look at a fridge.

normative:
  terms:
    - ref: cold_chain:TEMPERATURE
    - ref: cold_chain:HUMIDITY
    - ref: cold_chain:DOOR
  scoring:
    most_recent: 1
    components:
      - label: Temperature
        bands:
          - {points: 3, filter: {temperature: {not: {at_least: 0, at_most: 10}}}}
          - {points: 1, filter: {temperature: {not: {at_least: 2, at_most: 8}}}}
      - label: Humidity
        bands:
          - {points: 2, filter: {humidity: {at_least: 85}}}
          - {points: 1, filter: {humidity: {at_least: 75}}}
      - label: Door
        bands:
          - {points: 3, filter: {door: {at_least: 30}}}
          - {points: 2, filter: {door: {at_least: 15}}}
          - {points: 1, filter: {door: {at_least: 5}}}
  decision:
    verdicts: [Routine, Watch, Urgent]
    rules:
      - verdict: Urgent
        conditions:
          - score: {at_least: 4}
          - score: {any_component: true, at_least: 3}
      - verdict: Watch
        conditions:
          - score: {at_least: 2}
      - {verdict: Routine, default: true}

examples:
  - name: Just inside every limit
    items: [{values: {temperature: 8, humidity: 74, door: 4}}]
    verdict: Routine
    score: 0
  - name: Small faults add up
    items: [{values: {temperature: 8.1, humidity: 75, door: 15}}]
    verdict: Urgent
    score: 4
  - name: Three points from three components
    items: [{values: {temperature: 1.9, humidity: 75, door: 5}}]
    verdict: Watch
    score: 3
  - name: Three points from one
    items: [{values: {temperature: -0.1, humidity: 50, door: 0}}]
    verdict: Urgent
    score: 3
  - name: Only the latest reading counts
    items:
      - {values: {temperature: 14, humidity: 90, door: 45}, age_days: 1}
      - {values: {temperature: 5, humidity: 50, door: 0}}
    verdict: Routine
    score: 0
