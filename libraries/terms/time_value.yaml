# Whether the meal repays the wait for it.

WAIT_LENGTH:
  name: Wait Length
  description: The time spent waiting for a table and for the food, together
  type: enum
  values:
    - id: over_an_hour
      label: Over an hour
      description: More than sixty minutes
      examples: ["ninety minutes on the pavement"]
    - id: long
      label: Long
      description: Twenty to sixty minutes, or a wait described as long with no figure
      examples: ["queued for half an hour"]
    - id: short
      label: Short
      description: Under twenty minutes, or no wait
      examples: ["walked straight in"]
    - id: not_mentioned
      label: Not mentioned
      description: The review does not say

WAIT_PAYOFF:
  name: Wait Payoff
  description: What the reviewer made of the wait once it was over
  type: enum
  values:
    - id: would_wait_again
      label: Would wait again
      description: The meal so repaid the wait that the reviewer would repeat it, or urges others to
      examples: ["I'd stand in that line again tomorrow"]
    - id: justified
      label: Justified
      description: The meal made up for the wait
      examples: ["worth the wait"]
    - id: not_justified
      label: Not justified
      description: The meal did not make up for the wait
      examples: ["good, but not an-hour-in-the-rain good"]
    - id: gave_up
      label: Gave up
      description: The party left before eating because of the wait
      examples: ["after fifty minutes we went next door"]
    - id: none
      label: None
      description: The review does not weigh the wait

WAIT_ESTIMATE:
  name: Wait Estimate
  description: How the wait compared with what staff or a booking promised
  type: enum
  values:
    - id: kept
      label: Kept
      description: No more than ten minutes longer than promised
      examples: ["they said forty and it was thirty-five"]
    - id: overshot
      label: Overshot
      description: More than ten minutes longer than promised
      examples: ["told fifteen minutes, seated after an hour"]
    - id: not_given
      label: Not given
      description: No promise is mentioned

WAIT_COMFORT:
  name: Wait Comfort
  description: What the waiting itself was like
  type: enum
  values:
    - id: eased
      label: Eased
      description: The restaurant made it easier, with seats, drinks or a message when the table was ready
      examples: ["they text you, so we went for a walk"]
    - id: unpleasant
      label: Unpleasant
      description: The party was left standing in bad weather or in people's way, or was ignored
      examples: ["jammed in the doorway with no updates"]
    - id: not_mentioned
      label: Not mentioned
      description: The review does not say
