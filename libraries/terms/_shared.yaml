# Terms that any topic can use, as shared:NAME.

ACCOUNT_TYPE:
  name: Account Type
  description: How the writer knows about what they describe
  type: enum
  values:
    - id: firsthand
      label: Firsthand
      description: It happened to the writer, or to someone who was there with them
      examples: ["we ordered", "my son and I came in on Friday"]
    - id: secondhand
      label: Secondhand
      description: The writer was not there, and passes on what someone else said or wrote
      examples: ["a colleague told me", "according to other reviews"]
    - id: hypothetical
      label: Hypothetical
      description: The writer voices a worry, a hope or a guess, and reports nothing that took place
      examples: ["I would be nervous to try it", "it might suit a large party"]

STAFF_RESPONSE:
  name: Staff Response
  description: What the staff did once a need or a problem was put to them
  type: enum
  values:
    - id: accommodated
      label: Accommodated
      description: They listened, and met the need or put the problem right
      examples: ["the chef came out to check", "they remade it straight away"]
    - id: refused
      label: Refused
      description: They said plainly that they were unable or unwilling to help
      examples: ["we were told no changes are possible"]
    - id: dismissive
      label: Dismissive
      description: They played the matter down, mocked it or ignored it
      examples: ["the waiter shrugged", "she said a little would not hurt"]
    - id: not_described
      label: Not described
      description: The text tells of no exchange with the staff about the matter
    - id: unknown
      label: Unknown
      description: There was an exchange, but the text leaves open how the staff reacted
      examples: ["I mentioned it to our server"]
