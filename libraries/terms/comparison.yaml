# How the restaurant stands against its rivals.

STANDING:
  name: Standing
  description: >-
    Where the reviewer ranks this restaurant against others. Comparisons with home cooking or with its own past do not
    count
  type: enum
  values:
    - id: best
      label: Best
      description: Above every rival in an area or of a kind
      examples: ["the best tacos in the city"]
    - id: better
      label: Better
      description: Above one or some rivals
      examples: ["beats the place on the corner"]
    - id: level
      label: Level
      description: About the same as its rivals
      examples: ["on a par with the others"]
    - id: worse
      label: Worse
      description: Below one or some rivals
      examples: ["there's better ramen two streets away"]
    - id: worst
      label: Worst
      description: Below every rival in an area or of a kind
      examples: ["the worst pizza in town"]
    - id: none
      label: None
      description: The review makes no comparison

RIVAL:
  name: Rival
  description: How precisely the other side of the comparison is given
  type: enum
  values:
    - id: identified
      label: Identified
      description: A particular restaurant that the reviewer has eaten at, by name or by location
      examples: ["the noodle bar by the station"]
    - id: general
      label: General
      description: A kind of place, or an area
      examples: ["most steakhouses", "anywhere downtown"]
    - id: none
      label: None
      description: The review makes no comparison

SWITCHING:
  name: Switching
  description: Whether the reviewer has moved their custom. An intention alone does not count
  type: enum
  values:
    - id: won_over
      label: Won over
      description: Now comes here instead of a rival
      examples: ["we've stopped going to our old place"]
    - id: lost_to_rival
      label: Lost to rival
      description: Now goes to a rival instead of here
      examples: ["we get our curry from the new place now"]
    - id: none
      label: None
      description: No move is described
