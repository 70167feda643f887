# Charges that a diner could not foresee.

EXTRA_CHARGE:
  name: Extra Charge
  description: >-
    A charge beyond the menu price of what was ordered, ordinary tax aside. Where there are several, the first one
    listed here applies
  type: enum
  values:
    - id: altered_payment
      label: Altered payment
      description: The card was charged more than the amount signed for, or twice
      examples: ["my $10 tip had become $40 on the statement"]
    - id: wrong_bill
      label: Wrong bill
      description: The bill had items never ordered, or prices above the menu's
      examples: ["billed for a bottle we never had"]
    - id: added_fee
      label: Added fee
      description: A service charge, automatic gratuity, card fee or cover charge
      examples: ["a 6% kitchen fee at the bottom"]
    - id: priced_extra
      label: Priced extra
      description: Something offered as if it were included turned out to cost money
      examples: ["the bread they brought was $8", "refills aren't free"]
    - id: clean_bill
      label: Clean bill
      description: The reviewer remarks that the bill held no surprises
      examples: ["the price on the menu is the price you pay"]
    - id: none
      label: None
      description: The review says nothing about the bill

DISCLOSURE:
  name: Disclosure
  description: When the diner could first have known of the charge
  type: enum
  values:
    - id: upfront
      label: Upfront
      description: It was stated plainly before ordering
      examples: ["the server mentioned the fee as we sat down"]
    - id: fine_print
      label: Fine print
      description: It was written down, but where few would see it
      examples: ["in tiny letters on the back of the menu"]
    - id: undisclosed
      label: Undisclosed
      description: It first appeared on the bill or the card statement
      examples: ["nobody said a word about it"]
    - id: not_applicable
      label: Not applicable
      description: There was no charge, or the review does not say

REMEDY:
  name: Remedy
  description: What happened when the diner questioned the charge
  type: enum
  values:
    - id: refunded
      label: Refunded
      description: The restaurant removed or repaid it
      examples: ["took it off straight away"]
    - id: refused
      label: Refused
      description: The restaurant kept the money, or paid only when the bank made it
      examples: ["the manager said it was policy", "had to dispute it with my bank"]
    - id: not_raised
      label: Not raised
      description: There was no charge, or the diner did not question it
