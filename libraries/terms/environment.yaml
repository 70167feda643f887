# The room: how it looks, sounds and feels. Cleanliness belongs to the hygiene library.

ROOM_IMPRESSION:
  name: Room Impression
  description: What the reviewer thought of the space as a whole
  type: enum
  values:
    - id: stunning
      label: Stunning
      description: The room or the view is given as a reason to come
      examples: ["worth a visit for the courtyard alone"]
    - id: inviting
      label: Inviting
      description: The room is praised, but is not the draw
      examples: ["cosy and nicely lit"]
    - id: plain
      label: Plain
      description: The room is described with neither praise nor complaint
      examples: ["no-frills decor"]
    - id: shabby
      label: Shabby
      description: The room is faulted as worn, gloomy or ugly
      examples: ["torn seats and flickering lights"]
    - id: none
      label: None
      description: The review gives no opinion of the space

DISCOMFORT:
  name: Discomfort
  description: Physical discomfort from noise, heat, cold, smoke, seating or crowding
  type: enum
  values:
    - id: drove_out
      label: Drove out
      description: The party left early or would not stay because of it
      examples: ["so hot that we took the food to go"]
    - id: bothered
      label: Bothered
      description: The party complained of it but stayed
      examples: ["a draught every time the door opened", "too loud to chat"]
    - id: comfortable
      label: Comfortable
      description: The reviewer remarks on being comfortable
      examples: ["deep chairs and music at just the right level"]
    - id: not_mentioned
      label: Not mentioned
      description: The review does not say

ACCESS:
  name: Access
  description: How the premises served a guest with a wheelchair, a pushchair or limited mobility
  type: enum
  values:
    - id: barred
      label: Barred
      description: The guest could not get in, reach a table or use the restroom
      examples: ["the only toilet is down a flight of stairs"]
    - id: awkward
      label: Awkward
      description: The guest managed, with difficulty or with help
      examples: ["three people had to move for the wheelchair"]
    - id: easy
      label: Easy
      description: The guest got about unaided
      examples: ["level entrance and wide aisles"]
    - id: not_mentioned
      label: Not mentioned
      description: The review does not say
