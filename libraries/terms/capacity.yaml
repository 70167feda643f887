# How the restaurant performs under load.

CROWD_LEVEL:
  name: Crowd Level
  description: How busy the restaurant was during the visit
  type: enum
  values:
    - id: packed
      label: Packed
      description: Every table taken, or a queue
      examples: ["slammed on a Saturday night", "line out of the door"]
    - id: busy
      label: Busy
      description: Well filled, with some room left
      examples: ["a good lunchtime crowd"]
    - id: quiet
      label: Quiet
      description: Mostly empty
      examples: ["we were one of two tables"]
    - id: not_stated
      label: Not stated
      description: The review does not say

COPING:
  name: Coping
  description: How well the operation kept up with its guests
  type: enum
  values:
    - id: seamless
      label: Seamless
      description: Pace and quality held, and the reviewer remarks on it
      examples: ["ran like clockwork"]
    - id: managed
      label: Managed
      description: Small delays that the reviewer excuses
      examples: ["a little slow, understandably"]
    - id: strained
      label: Strained
      description: Delays, slips or sold-out dishes that harmed the meal
      examples: ["they were clearly overwhelmed"]
    - id: collapsed
      label: Collapsed
      description: "Service stopped working: several tables went unserved, or guests walked out"
      examples: ["total chaos, people were leaving without their food"]
    - id: none
      label: None
      description: The review does not say how the restaurant kept up

STAFFING:
  name: Staffing
  description: Whether enough people were on duty
  type: enum
  values:
    - id: short_handed
      label: Short-handed
      description: Too few for the guests present
      examples: ["one waiter for the whole floor"]
    - id: well_staffed
      label: Well staffed
      description: Remarked on as enough
      examples: ["plenty of hands on deck"]
    - id: not_mentioned
      label: Not mentioned
      description: The review does not say
