INCIDENT_SEVERITY:
  name: Incident Severity
  description: The worst allergic reaction to the restaurant's food that the review reports
  type: enum
  values:
    - id: none
      label: None
      description: Nobody had an allergic reaction. A wrong dish that was caught before it was eaten belongs here
      examples: ["no reaction at all", "I spotted the peanuts and sent it back"]
    - id: mild
      label: Mild
      description: Slight symptoms that passed without medicine
      examples: ["my lips tingled for a while", "a little itchy afterwards"]
    - id: moderate
      label: Moderate
      description: Clear symptoms such as hives, swelling or vomiting, or any that needed medicine, short of an emergency
      examples: ["came out in hives", "had to take an antihistamine"]
    - id: severe
      label: Severe
      description: Trouble breathing, anaphylaxis, an adrenaline injection or emergency care
      examples: ["her throat began to close", "we used the auto-injector", "left in an ambulance"]

ASSURANCE_CLAIM:
  name: Assurance Claim
  description: Whether the restaurant said, before the food was eaten, that it was free of the allergen
  type: enum
  values:
    - id: given
      label: Given
      description: The staff or the menu stated outright that the food was safe for this allergy
      examples: ["he promised there was no sesame in it", "marked nut-free on the menu"]
    - id: not_given
      label: Not given
      description: No such statement is reported, or it came with a warning that they could not be sure
      examples: ["they said they could not rule out traces"]
