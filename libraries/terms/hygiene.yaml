# Cleanliness and food safety.

HYGIENE_FINDING:
  name: Hygiene Finding
  description: The most serious thing that the reviewer saw. The values run from most to least serious
  type: enum
  values:
    - id: pests
      label: Pests
      description: Rodents, cockroaches or their droppings. A stray fly or wasp does not count
      examples: ["a mouse ran along the wall", "roach on the counter"]
    - id: tainted_food
      label: Tainted food
      description: Food that was spoiled, dangerously undercooked, or held a foreign object
      examples: ["the chicken was raw inside", "mould on the bun", "a piece of plastic in the soup"]
    - id: unsafe_handling
      label: Unsafe handling
      description: Staff did something that could contaminate food
      examples: ["took my cash and went back to the salad in the same gloves"]
    - id: dirty
      label: Dirty
      description: Grime, smells or mess, with no sign that the food was affected
      examples: ["sticky tables", "lipstick on the glass"]
    - id: clean
      label: Clean
      description: The reviewer remarks that the place was clean. Silence is not enough
      examples: ["spotless open kitchen"]
    - id: none
      label: None
      description: The review says nothing about cleanliness

FINDING_PLACE:
  name: Finding Place
  description: Where the hygiene finding was made
  type: enum
  values:
    - id: food_area
      label: Food area
      description: In the food, or where food is stored, cooked or displayed
      examples: ["behind the pass", "on the buffet"]
    - id: guest_area
      label: Guest area
      description: The dining room, the tableware or the restrooms
      examples: ["under our booth", "the ladies' room"]
    - id: outside
      label: Outside
      description: A terrace, the street or the bins
      examples: ["by the dumpsters"]
    - id: not_stated
      label: Not stated
      description: There is no finding, or its place is not given

ILLNESS:
  name: Illness
  description: Stomach illness that the reviewer blames on the meal. Allergic reactions and overeating do not count
  type: enum
  values:
    - id: treated
      label: Treated
      description: Someone saw a doctor, went to hospital or had a positive test, however many fell ill
      examples: ["ended up on a drip", "tested positive for salmonella"]
    - id: several_diners
      label: Several diners
      description: Two or more of the party fell ill, and no treatment is mentioned
      examples: ["all three of us were sick by morning"]
    - id: one_diner
      label: One diner
      description: One person fell ill, and no treatment is mentioned
      examples: ["I was throwing up all night"]
    - id: none
      label: None
      description: Nobody is said to have fallen ill
