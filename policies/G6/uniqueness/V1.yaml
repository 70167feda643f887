# Override: one pilgrimage, or one charge of copying, decides.
policy_id: G6_uniqueness_V1
extends: G6_uniqueness_V0
aliases: [G6b]

normative:
  decision:
    rules:
      - verdict: Highly Unique
        conditions:
          - exists:
              account_type: firsthand
              distinctiveness: one_of_a_kind
              novelty_effect: delights
              draw: destination
          - {filter: {account_type: firsthand, distinctiveness: one_of_a_kind, draw: destination}, min_count: 2}
          - filter: {account_type: firsthand, distinctiveness: [rare_locally, one_of_a_kind]}
            min_count: 3
            except: {filter: {account_type: firsthand, novelty_effect: gimmick}, min_count: 2}
      - verdict: Generic
        conditions:
          - exists: {account_type: firsthand, distinctiveness: imitation}
            except: {exists: {account_type: firsthand, distinctiveness: [own_twist, rare_locally, one_of_a_kind]}}
          - filter: {account_type: firsthand, distinctiveness: [interchangeable, imitation]}
            min_count: 3
            except: {filter: {account_type: firsthand, distinctiveness: [rare_locally, one_of_a_kind]}, min_count: 3}
      - verdict: Differentiated
        default: true

examples:
  - name: Called a copy, and nobody disagrees
    items:
      - values: {account_type: firsthand, distinctiveness: imitation}
    verdict: Generic
  - name: A copy to one diner and a fresh take to another
    items:
      - values: {account_type: firsthand, distinctiveness: imitation}
      - values: {account_type: firsthand, distinctiveness: own_twist}
    verdict: Differentiated
  - name: Worth a special journey
    items:
      - values: {account_type: firsthand, distinctiveness: one_of_a_kind, novelty_effect: delights, draw: destination}
    verdict: Highly Unique
