# Diets kept for health, faith or conscience. Allergic reactions belong to the allergy library.

DIET_KIND:
  name: Diet Kind
  description: Why the diner avoids certain foods. Where there are several reasons, the first one listed here applies
  type: enum
  values:
    - id: medical
      label: Medical
      description: A condition other than an allergy, such as coeliac disease, diabetes or an intolerance
      examples: ["I have coeliac disease", "my doctor put me on a low-sodium diet"]
    - id: religious
      label: Religious
      description: A rule of faith, such as halal, kosher or Jain
      examples: ["we only eat halal", "I keep kosher"]
    - id: ethical
      label: Ethical
      description: A standing commitment, such as being vegan or vegetarian
      examples: ["vegan for ten years", "I don't eat meat"]
    - id: preference
      label: Preference
      description: A choice that the diner can drop without harm or offence
      examples: ["I'm cutting carbs this month", "not a fan of dairy"]
    - id: none
      label: None
      description: The review mentions no diet

DIET_OUTCOME:
  name: Diet Outcome
  description: The worst thing that happened to the diet during the visit
  type: enum
  values:
    - id: made_ill
      label: Made ill
      description: The diner ate an excluded food and had symptoms afterwards
      examples: ["cramps all night from the gluten", "my blood sugar went through the roof"]
    - id: eaten
      label: Eaten
      description: The diner ate an excluded food and reports no symptoms
      examples: ["halfway through I found bacon", "they told me later it was chicken stock"]
    - id: caught_in_time
      label: Caught in time
      description: An excluded food reached the table but was noticed before anyone ate it
      examples: ["it arrived covered in cheese, so I sent it back"]
    - id: no_options
      label: No options
      description: Nothing suitable, or next to nothing, was on offer, and no excluded food was served
      examples: ["all I could order was fries"]
    - id: honoured
      label: Honoured
      description: The diner ate a proper meal that kept to the diet
      examples: ["a separate gluten-free fryer", "plenty of real vegan mains"]
    - id: none
      label: None
      description: No attempt to eat within a diet is described

MENU_LABEL:
  name: Menu Label
  description: >-
    Whether the written dietary marks on the menu or packaging were true. What staff said aloud does not count
  type: enum
  values:
    - id: wrong
      label: Wrong
      description: A dish marked as suitable held an excluded food
      examples: ["marked vegan but made with fish sauce"]
    - id: accurate
      label: Accurate
      description: The reviewer says that dishes were marked, and reports no wrong mark
      examples: ["everything is clearly labelled"]
    - id: not_mentioned
      label: Not mentioned
      description: The review says nothing of written marks, or says that there were none
