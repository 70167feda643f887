# Base: several comparisons must point one way, and few the other.
policy_id: G6_comparison_V0
aliases: [G6e]
topic: comparison
nouns: {item: review, entity: restaurant}

overview:
  title: Standing Against Rivals
  purpose: Judge from its reviews whether diners who know the alternatives rank this restaurant above or below them.
  incident_definition: >-
    Evidence is a firsthand comparison with other restaurants. A comparison with a particular rival says more than a
    sweeping claim, and a diner who has moved their custom says most.

normative:
  terms:
    - ref: shared:ACCOUNT_TYPE
    - ref: comparison:STANDING
    - ref: comparison:RIVAL
    - ref: comparison:SWITCHING
  decision:
    verdicts: [Weaker, Comparable, Stronger]
    ordered: true
    rules:
      - verdict: Weaker
        conditions:
          - filter: {account_type: firsthand, switching: lost_to_rival}
            min_count: 2
            except: {filter: {account_type: firsthand, switching: won_over}, min_count: 2}
          - filter: {account_type: firsthand, standing: [worse, worst]}
            min_count: 3
            except: {filter: {account_type: firsthand, standing: [better, best]}, min_count: 3}
      - verdict: Stronger
        conditions:
          - filter: {account_type: firsthand, switching: won_over}
            min_count: 2
            except: {filter: {account_type: firsthand, switching: lost_to_rival}, min_count: 2}
          - filter: {account_type: firsthand, standing: [better, best]}
            min_count: 3
            except: {filter: {account_type: firsthand, standing: [worse, worst]}, min_count: 3}
      - verdict: Comparable
        default: true

examples:
  - name: Customers leave for rivals
    items:
      - {values: {account_type: firsthand, standing: worse, switching: lost_to_rival}, count: 2}
    verdict: Weaker
  - name: Opinion is split
    items:
      - {values: {account_type: firsthand, standing: better}, count: 3}
      - {values: {account_type: firsthand, standing: worse}, count: 3}
    verdict: Comparable
  - name: Ranked above its rivals
    items:
      - {values: {account_type: firsthand, standing: better}, count: 3}
      - values: {account_type: firsthand, standing: worse}
    verdict: Stronger
