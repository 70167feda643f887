# Scoring: points alone decide, and it is far easier to be generic than unique.
policy_id: G6_uniqueness_V2
extends: G6_uniqueness_V1
aliases: [G6c]

normative:
  scoring:
    description: Each remark is scored by how rare it says the restaurant is, and by whether the rarity is worth having.
    filter:
      account_type: firsthand
      distinctiveness: [one_of_a_kind, rare_locally, own_twist, interchangeable, imitation]
    severity_points:
      - label: A gimmick
        points: 0
        filter: {distinctiveness: [one_of_a_kind, rare_locally, own_twist], novelty_effect: gimmick}
      - {label: One of a kind, points: 5, filter: {distinctiveness: one_of_a_kind}}
      - {label: Rare in the area, points: 3, filter: {distinctiveness: rare_locally}}
      - {label: A twist of its own, points: 1, filter: {distinctiveness: own_twist}}
      - {label: Interchangeable, points: -2, filter: {distinctiveness: interchangeable}}
      - {label: An imitation, points: -3, filter: {distinctiveness: imitation}}
    modifiers:
      - {label: Drew a special journey, points: 2, filter: {draw: destination, novelty_effect: delights}}
      - label: A formula business
        description: these are designed to be the same everywhere
        points: -2
        entity: {categories: [Fast Food, Food Court, Franchise]}
    thresholds:
      - {verdict: Highly Unique, min_score: 12}
      - {verdict: Generic, max_score: -4}

examples:
  - name: A fast food counter like any other
    entity: {categories: Fast Food}
    items:
      - values: {account_type: firsthand, distinctiveness: interchangeable}
    verdict: Generic
    score: -4
  - name: Gimmicks earn nothing
    items:
      - {values: {account_type: firsthand, distinctiveness: one_of_a_kind, novelty_effect: gimmick}, count: 4}
      - values: {account_type: firsthand, distinctiveness: own_twist}
    verdict: Differentiated
    score: 1
  - name: Diners travel for it
    items:
      - values: {account_type: firsthand, distinctiveness: one_of_a_kind, novelty_effect: delights, draw: destination}
        count: 2
    verdict: Highly Unique
    score: 14
