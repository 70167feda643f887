# Whether guests come back and bring others.

PATRONAGE:
  name: Patronage
  description: The reviewer's history with the restaurant
  type: enum
  values:
    - id: regular
      label: Regular
      description: Comes, or used to come, as a habit
      examples: ["our Friday spot for six years"]
    - id: returning
      label: Returning
      description: Has been before, but not as a habit
      examples: ["back for a second try"]
    - id: newcomer
      label: Newcomer
      description: A first visit, or no earlier one is mentioned
    - id: visitor
      label: Visitor
      description: Lives too far away to come back at will
      examples: ["in town for a conference"]

RETURN_INTENT:
  name: Return Intent
  description: What the reviewer says about coming again
  type: enum
  values:
    - id: committed
      label: Committed
      description: Has a fixed plan or a standing habit of returning
      examples: ["already booked for next month", "see you next Friday"]
    - id: willing
      label: Willing
      description: Expects to return, with no plan
      examples: ["we'll be back"]
    - id: doubtful
      label: Doubtful
      description: Is in no hurry to return, or sets a condition
      examples: ["might give it another go if they fix the service"]
    - id: never_again
      label: Never again
      description: Rules out returning
      examples: ["that was our last visit"]
    - id: not_stated
      label: Not stated
      description: The review does not say

ADVOCACY:
  name: Advocacy
  description: What the reviewer does to send others there, or to keep them away
  type: enum
  values:
    - id: brings_others
      label: Brings others
      description: Has actually brought or sent other people
      examples: ["I take every out-of-town guest here"]
    - id: recommends
      label: Recommends
      description: Urges readers to go
      examples: ["highly recommended"]
    - id: warns_off
      label: Warns off
      description: Urges others to stay away
      examples: ["save your money"]
    - id: none
      label: None
      description: The review does neither
