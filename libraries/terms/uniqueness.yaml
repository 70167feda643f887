# What sets the restaurant apart.

DISTINCTIVENESS:
  name: Distinctiveness
  description: How hard the reviewer thinks it would be to find the same elsewhere. Quality alone is not distinctiveness
  type: enum
  values:
    - id: one_of_a_kind
      label: One of a kind
      description: The reviewer knows of nothing like it anywhere
      examples: ["I've never seen anything like it"]
    - id: rare_locally
      label: Rare locally
      description: Known elsewhere, but hard to find in the area
      examples: ["the only Georgian food in town"]
    - id: own_twist
      label: Own twist
      description: A familiar kind of place with a touch of its own
      examples: ["a diner, but with kimchi in the hash"]
    - id: interchangeable
      label: Interchangeable
      description: Much like many others
      examples: ["could be any chain in any mall"]
    - id: imitation
      label: Imitation
      description: Called a copy of a particular other place
      examples: ["a knock-off of the place across the street"]
    - id: none
      label: None
      description: The review does not say how usual the restaurant is

NOVELTY_EFFECT:
  name: Novelty Effect
  description: Whether what is unusual made the visit better
  type: enum
  values:
    - id: delights
      label: Delights
      description: The unusual feature is enjoyed
      examples: ["sounds odd, works brilliantly"]
    - id: gimmick
      label: Gimmick
      description: The unusual feature is dismissed as show
      examples: ["all dry ice and no flavour"]
    - id: not_judged
      label: Not judged
      description: Nothing unusual is described, or the reviewer gives no opinion of it

DRAW:
  name: Draw
  description: How far the reviewer went out of their way for this restaurant in particular
  type: enum
  values:
    - id: destination
      label: Destination
      description: Made a special journey, or booked weeks ahead
      examples: ["we drove two hours just for this"]
    - id: convenience
      label: Convenience
      description: Came because it was near or open
      examples: ["it was next to our hotel"]
    - id: not_stated
      label: Not stated
      description: The review does not say
