# Base: several diners must find it unusual, or find it ordinary.
policy_id: G6_uniqueness_V0
aliases: [G6a]
topic: uniqueness
nouns: {item: review, entity: restaurant}

overview:
  title: Distinctiveness
  purpose: Judge from its reviews whether this restaurant offers something that diners cannot get elsewhere.
  incident_definition: >-
    Evidence is a firsthand remark on how usual or unusual the restaurant is. Being good is not the same as being
    different, and a novelty that diners dismiss as a gimmick earns little.

normative:
  terms:
    - ref: shared:ACCOUNT_TYPE
    - ref: uniqueness:DISTINCTIVENESS
    - ref: uniqueness:NOVELTY_EFFECT
    - ref: uniqueness:DRAW
  decision:
    verdicts: [Generic, Differentiated, Highly Unique]
    ordered: true
    rules:
      - verdict: Highly Unique
        conditions:
          - {filter: {account_type: firsthand, distinctiveness: one_of_a_kind, draw: destination}, min_count: 2}
          - filter: {account_type: firsthand, distinctiveness: [rare_locally, one_of_a_kind]}
            min_count: 3
            except: {filter: {account_type: firsthand, novelty_effect: gimmick}, min_count: 2}
      - verdict: Generic
        conditions:
          - filter: {account_type: firsthand, distinctiveness: [interchangeable, imitation]}
            min_count: 3
            except: {filter: {account_type: firsthand, distinctiveness: [rare_locally, one_of_a_kind]}, min_count: 3}
      - verdict: Differentiated
        default: true

examples:
  - name: It could be anywhere
    items:
      - {values: {account_type: firsthand, distinctiveness: interchangeable}, count: 3}
    verdict: Generic
  - name: Unusual, but for show
    items:
      - {values: {account_type: firsthand, distinctiveness: one_of_a_kind, novelty_effect: gimmick}, count: 3}
    verdict: Differentiated
  - name: The only one of its kind in town
    items:
      - {values: {account_type: firsthand, distinctiveness: rare_locally, novelty_effect: delights}, count: 3}
    verdict: Highly Unique
