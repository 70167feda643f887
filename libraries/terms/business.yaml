# Meals at which work gets done.

MEETING_KIND:
  name: Meeting Kind
  description: Who the working meal was with
  type: enum
  values:
    - id: client
      label: Client
      description: "Someone from outside whom the host needed to impress: a customer, an investor or a candidate"
      examples: ["took two clients to lunch", "interview over dinner"]
    - id: colleagues
      label: Colleagues
      description: People of the same organisation, there to discuss work
      examples: ["our quarterly planning lunch"]
    - id: solo_work
      label: Solo work
      description: One person working at the table
      examples: ["spent the morning here with my laptop"]
    - id: not_business
      label: Not business
      description: The visit had no working purpose, or none is stated

MEETING_OUTCOME:
  name: Meeting Outcome
  description: How the restaurant affected the work
  type: enum
  values:
    - id: impressed
      label: Impressed
      description: It made the host look good, and the reviewer says so
      examples: ["the client asked me for the name of the place"]
    - id: workable
      label: Workable
      description: The work got done and the restaurant did not get in the way
      examples: ["does the job for a working lunch"]
    - id: hampered
      label: Hampered
      description: The work got done with difficulty
      examples: ["we kept repeating ourselves over the music"]
    - id: derailed
      label: Derailed
      description: The meeting was moved or abandoned, or the host had to apologise to a guest
      examples: ["we gave up and finished in the car", "I was mortified in front of my boss"]
    - id: none
      label: None
      description: The visit was not for work, or the review does not say how it went

DISCRETION:
  name: Discretion
  description: Whether confidential matters could be discussed
  type: enum
  values:
    - id: confidential
      label: Confidential
      description: A private room, or tables far enough apart not to be overheard
      examples: ["a booth where we could talk numbers"]
    - id: overheard
      label: Overheard
      description: Others could follow the conversation, or staff intruded on it
      examples: ["the next table heard every word"]
    - id: not_mentioned
      label: Not mentioned
      description: The review does not say

TIMEKEEPING:
  name: Timekeeping
  description: Whether the meal fitted the time that the party had for it
  type: enum
  values:
    - id: on_schedule
      label: On schedule
      description: The party left when it needed to
      examples: ["in and out in the hour we asked for"]
    - id: overran
      label: Overran
      description: The meal made someone late, or had to be left unfinished
      examples: ["missed my two o'clock"]
    - id: not_mentioned
      label: Not mentioned
      description: The review gives no time limit
