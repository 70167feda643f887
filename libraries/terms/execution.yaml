# Whether the diner gets what was ordered.

ORDER_ACCURACY:
  name: Order Accuracy
  description: >-
    How what arrived compared with what was ordered. Where there are several faults, the first one listed here applies
  type: enum
  values:
    - id: never_arrived
      label: Never arrived
      description: The whole order was lost or cancelled without notice
      examples: ["they had no record of my order"]
    - id: wrong_or_missing
      label: Wrong or missing
      description: A whole dish was left out, or another came in its place
      examples: ["ordered lamb, got chicken", "one curry short"]
    - id: detail_missed
      label: Detail missed
      description: The right dishes came, but a request, a side or a sauce was overlooked
      examples: ["I asked for no onions"]
    - id: exact
      label: Exact
      description: The reviewer remarks that the order was right
      examples: ["everything just as we asked"]
    - id: none
      label: None
      description: The review does not say whether the order was right

ORDER_KIND:
  name: Order Kind
  description: What made the order hard to get right or to put right. Where both apply, off premises comes first
  type: enum
  values:
    - id: off_premises
      label: Off premises
      description: Takeaway, delivery or catering, where a fault is found too late to mend at the table
      examples: ["opened the bag at home"]
    - id: customised
      label: Customised
      description: Eaten in, with substitutions or special instructions
      examples: ["we changed nearly every dish"]
    - id: standard
      label: Standard
      description: Eaten in as listed on the menu, or not stated

RECOVERY:
  name: Recovery
  description: What the restaurant did about a fault in the order
  type: enum
  values:
    - id: made_good
      label: Made good
      description: Replaced or refunded it at the first asking
      examples: ["a new plate in five minutes"]
    - id: failed_again
      label: Failed again
      description: Tried to mend it and got it wrong again
      examples: ["the replacement was wrong too"]
    - id: unresolved
      label: Unresolved
      description: Was told, and did nothing or blamed the diner
      examples: ["insisted that's what I had ordered"]
    - id: not_applicable
      label: Not applicable
      description: There was no fault, or the restaurant was not told
