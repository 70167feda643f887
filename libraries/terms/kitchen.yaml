# The quality of the cooking.

COOKING:
  name: Cooking
  description: >-
    How well the food was cooked, taking the meal as a whole. A dish that is simply not to the diner's taste is not a
    fault
  type: enum
  values:
    - id: masterful
      label: Masterful
      description: Among the best of its kind that the reviewer has eaten
      examples: ["the finest duck I've had anywhere"]
    - id: well_made
      label: Well made
      description: Properly cooked and enjoyed
      examples: ["crisp skin and juicy inside"]
    - id: ordinary
      label: Ordinary
      description: Neither praised nor faulted
      examples: ["the food was okay"]
    - id: flawed
      label: Flawed
      description: Eaten despite a fault of seasoning, doneness or texture
      examples: ["dry and under-seasoned"]
    - id: inedible
      label: Inedible
      description: So badly made that it was left or sent back
      examples: ["burnt black, I couldn't finish a bite"]
    - id: none
      label: None
      description: The review gives no opinion of the cooking

INGREDIENTS:
  name: Ingredients
  description: What the dishes were made from
  type: enum
  values:
    - id: fresh
      label: Fresh
      description: Remarked on as fresh, seasonal or made in house
      examples: ["pasta rolled that morning"]
    - id: tired
      label: Tired
      description: Stale, wilted, or plainly from a freezer or a packet
      examples: ["limp lettuce", "tasted microwaved"]
    - id: not_mentioned
      label: Not mentioned
      description: The review does not say

SERVING_TEMPERATURE:
  name: Serving Temperature
  description: Whether dishes arrived as hot or as cold as they should be
  type: enum
  values:
    - id: right
      label: Right
      description: Remarked on as right
      examples: ["came out piping hot"]
    - id: wrong
      label: Wrong
      description: A hot dish was cool, or a cold one warm
      examples: ["lukewarm soup", "frozen in the middle"]
    - id: not_mentioned
      label: Not mentioned
      description: The review does not say
