# The work of the people who wait at table.

TABLE_SERVICE:
  name: Table Service
  description: How well the table was looked after. Slow cooking is not the server's doing and does not count
  type: enum
  values:
    - id: exceptional
      label: Exceptional
      description: The server did something specific beyond the job
      examples: ["ran two blocks to return my phone", "remembered our order from last year"]
    - id: attentive
      label: Attentive
      description: Needs were met promptly, without the diner having to chase
      examples: ["glasses never empty"]
    - id: adequate
      label: Adequate
      description: The job was done, with neither praise nor complaint
      examples: ["service was fine"]
    - id: neglectful
      label: Neglectful
      description: The diner had to chase the server, or requests were forgotten
      examples: ["had to get up and find someone for the bill"]
    - id: none
      label: None
      description: The review says nothing about how the table was served

SERVER_MANNER:
  name: Server Manner
  description: How the server treated the guests as people
  type: enum
  values:
    - id: abusive
      label: Abusive
      description: Insults, threats, or worse treatment because of who the guest is
      examples: ["called us cheap to our faces", "mocked my father's accent"]
    - id: curt
      label: Curt
      description: Cold, impatient or condescending
      examples: ["rolled her eyes when I asked"]
    - id: warm
      label: Warm
      description: Friendly or kind
      examples: ["made us feel like regulars"]
    - id: not_mentioned
      label: Not mentioned
      description: The review does not say

MENU_KNOWLEDGE:
  name: Menu Knowledge
  description: How well the server knew the food and drink
  type: enum
  values:
    - id: expert
      label: Expert
      description: Gave advice or explanations that proved right
      examples: ["his wine pairing was spot on"]
    - id: lacking
      label: Lacking
      description: Could not answer ordinary questions, or answered wrongly
      examples: ["had no idea what was in the special"]
    - id: not_mentioned
      label: Not mentioned
      description: The review does not say
