# What the meal was worth against its listed price. Surprise charges belong to the hidden_costs library.

VALUE_OPINION:
  name: Value Opinion
  description: How the reviewer weighs what they got against what they paid. A price alone is not an opinion
  type: enum
  values:
    - id: steal
      label: Steal
      description: "Worth far more than it cost: the reviewer is amazed, or would gladly pay more"
      examples: ["I don't know how they make a profit"]
    - id: worth_it
      label: Worth it
      description: Clearly worth the money, whether cheap or dear
      examples: ["not cheap, but worth every cent"]
    - id: fair
      label: Fair
      description: About what the price leads one to expect
      examples: ["you get what you pay for"]
    - id: overpriced
      label: Overpriced
      description: Cost somewhat more than it was worth
      examples: ["a bit steep for what it is"]
    - id: rip_off
      label: Rip-off
      description: Cost so much more than it was worth that the reviewer feels cheated
      examples: ["daylight robbery"]
    - id: none
      label: None
      description: The review does not weigh the price

PORTION:
  name: Portion
  description: The amount of food for the price
  type: enum
  values:
    - id: generous
      label: Generous
      description: More than expected
      examples: ["enough left for lunch the next day"]
    - id: adequate
      label: Adequate
      description: Enough, and remarked on as such
      examples: ["just the right amount"]
    - id: skimpy
      label: Skimpy
      description: Less than expected
      examples: ["three ravioli", "we stopped for pizza on the way home"]
    - id: not_mentioned
      label: Not mentioned
      description: The review does not say

PRICE_EVIDENCE:
  name: Price Evidence
  description: Which price the opinion rests on
  type: enum
  values:
    - id: discounted
      label: Discounted
      description: A voucher, a happy hour or another offer that not every diner gets
      examples: ["with the half-price coupon"]
    - id: stated
      label: Stated
      description: The ordinary price, with an amount given
      examples: ["$14 for the lunch set"]
    - id: unstated
      label: Unstated
      description: The ordinary price, with no amount given, or no price at all
