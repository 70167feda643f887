# Parties of six or more.

PARTY_SIZE:
  name: Party Size
  description: How many ate together
  type: enum
  values:
    - id: banquet
      label: Banquet
      description: Thirteen or more, or an event with a room of its own
      examples: ["thirty of us for a retirement do"]
    - id: large
      label: Large
      description: Six to twelve, or a group described as big with no number
      examples: ["table for eight", "the whole extended family"]
    - id: small
      label: Small
      description: Five or fewer, or the size is not stated

GROUP_SEATING:
  name: Group Seating
  description: How the party was seated
  type: enum
  values:
    - id: turned_away
      label: Turned away
      description: A confirmed booking was not honoured and the party had to eat elsewhere
      examples: ["no record of our booking and no room"]
    - id: split_up
      label: Split up
      description: The party was put at separate tables against its wishes
      examples: ["half of us ended up on the other side of the room"]
    - id: squeezed
      label: Squeezed
      description: The party sat together without enough room
      examples: ["ten people at a table meant for six"]
    - id: together
      label: Together
      description: The party sat together in comfort
      examples: ["one long table, ready when we arrived"]
    - id: not_mentioned
      label: Not mentioned
      description: The review does not say

GROUP_SERVING:
  name: Group Serving
  description: Whether the party could eat at the same time
  type: enum
  values:
    - id: in_step
      label: In step
      description: Dishes came together, or were meant for sharing and kept coming
      examples: ["all fourteen mains landed at once"]
    - id: staggered
      label: Staggered
      description: Some had finished before others were served
      examples: ["the last plate came half an hour after the first"]
    - id: someone_missed
      label: Someone missed
      description: At least one guest's meal never came
      examples: ["my aunt never got her food"]
    - id: not_mentioned
      label: Not mentioned
      description: The review does not say

BILL_SPLITTING:
  name: Bill Splitting
  description: How easily the party could share the cost
  type: enum
  values:
    - id: easy
      label: Easy
      description: Separate bills or several cards were taken without fuss
      examples: ["split it nine ways with a smile"]
    - id: difficult
      label: Difficult
      description: Splitting was refused, limited or got wrong
      examples: ["one card only for a table of twelve"]
    - id: not_mentioned
      label: Not mentioned
      description: The review does not say
