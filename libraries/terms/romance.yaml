# Dates and evenings for two.

DATE_OCCASION:
  name: Date Occasion
  description: What the visit meant to the couple
  type: enum
  values:
    - id: milestone
      label: Milestone
      description: "An evening that cannot be repeated: a proposal, an anniversary or a honeymoon"
      examples: ["our tenth anniversary", "I was planning to propose"]
    - id: date
      label: Date
      description: Any other romantic outing, from a first date to a regular date night
      examples: ["took her here for a second date", "date night"]
    - id: not_a_date
      label: Not a date
      description: The visit was with friends, family or colleagues, or alone, or the company is not stated

DATE_OUTCOME:
  name: Date Outcome
  description: What the restaurant did for the evening. How the couple got on does not count
  type: enum
  values:
    - id: magical
      label: Magical
      description: The reviewer credits the restaurant with an evening to remember
      examples: ["the most romantic dinner we've ever had"]
    - id: pleasant
      label: Pleasant
      description: The restaurant suited the date, without standing out
      examples: ["a nice spot for date night"]
    - id: flat
      label: Flat
      description: The restaurant took something from the mood, but the evening went on
      examples: ["about as romantic as a canteen"]
    - id: ruined
      label: Ruined
      description: The restaurant spoiled the evening or cut it short
      examples: ["she was in tears and we left before dessert"]
    - id: none
      label: None
      description: The visit was not a date, or the review does not say how it went

PRIVACY:
  name: Privacy
  description: Whether two people could talk without being overheard or disturbed
  type: enum
  values:
    - id: secluded
      label: Secluded
      description: The table felt apart from the rest of the room
      examples: ["a candlelit corner to ourselves"]
    - id: exposed
      label: Exposed
      description: Neighbours, noise or interruptions broke in on the conversation
      examples: ["elbow to elbow with strangers", "we had to shout"]
    - id: not_mentioned
      label: Not mentioned
      description: The review does not say

SPECIAL_TOUCH:
  name: Special Touch
  description: Gestures for the couple, such as flowers, a chosen table or a message on a plate
  type: enum
  values:
    - id: delivered
      label: Delivered
      description: The restaurant made a gesture, asked for or not
      examples: ["they'd written happy anniversary in chocolate"]
    - id: forgotten
      label: Forgotten
      description: A gesture was agreed beforehand and did not happen
      examples: ["the flowers I'd arranged never appeared"]
    - id: none
      label: None
      description: No gesture is mentioned
