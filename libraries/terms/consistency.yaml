# Whether one visit predicts the next.

VISIT_HISTORY:
  name: Visit History
  description: How many visits the reviewer can compare
  type: enum
  values:
    - id: regular
      label: Regular
      description: Five or more, or visits described as a habit
      examples: ["we've come every month for years"]
    - id: repeat
      label: Repeat
      description: Two to four, or an earlier visit with no number given
      examples: ["my third time here"]
    - id: single
      label: Single
      description: One visit, or no earlier one is mentioned

STEADINESS:
  name: Steadiness
  description: How the visits compare with each other
  type: enum
  values:
    - id: steady
      label: Steady
      description: Reliably good from one visit to the next
      examples: ["never had a bad meal here"]
    - id: improved
      label: Improved
      description: Better now than it was
      examples: ["they've really upped their game"]
    - id: erratic
      label: Erratic
      description: Good on some visits and poor on others, with no trend
      examples: ["hit or miss", "depends who's cooking"]
    - id: declined
      label: Declined
      description: Worse now than it was
      examples: ["not what it used to be"]
    - id: none
      label: None
      description: The review does not compare visits, or finds them all poor

CHANGED_ASPECT:
  name: Changed Aspect
  description: What differed most between visits
  type: enum
  values:
    - id: signature_dish
      label: Signature dish
      description: A dish that the reviewer comes for, or that the restaurant is known for
      examples: ["the famous broth is watery now"]
    - id: other_food
      label: Other food
      description: Other recipes or portions
      examples: ["the sides keep shrinking"]
    - id: service
      label: Service
      description: The staff or the pace
      examples: ["you never know which waiter you'll get"]
    - id: nothing
      label: Nothing
      description: Nothing differed, or the review does not say what
