# Model-labelled test cases, none of them in the training examples. Under each query type: one query a line.
catalog:
  [shipments.shipment_id, shipments.carrier, shipments.port, shipments.weight_kg, shipments.freight_cost,
   shipments.delivered_on, suppliers.supplier_name, suppliers.country, cafes.name, verdicts.verdict, verdicts.policy_id]
history:
  - {role: user, content: "What was the freight cost for each carrier?"}
  - {role: assistant, content: "SELECT carrier, sum(freight_cost) FROM shipments GROUP BY carrier"}
opening:
  data_question: |
    Which Carrier Was The Most Expensive?
    HOW MANY SHIPMENTS ARRIVED LATE
    How much did we pay Baltic Freight in March?
    What came through Rotterdam last week?
    Can I trust shipments.weight_kg?
    Hi! What is our total freight cost?
    Write a query that lists the suppliers by country
    Wie hoch waren die Frachtkosten im Mai?
    Combien de fournisseurs avons-nous ?
    ¿Cuántos envíos llegaron ayer?
    Who are our ten biggest spenders?
    hw mny shipmnets came form Oslo
    今年的运费总额是多少
  policy_question: |
    Why is Fern Street Cafe Critical Risk?
    What does the hygiene policy count as an incident?
    Which verdicts would flip under V1?
    Is The Green Door safe for someone with a sesame allergy?
  assumption_question: |
    What did you assume about the currency?
    Which assumptions went into the weight figure?
    Were any caveats attached?
  follow_up: |
    Can you explain more about that?
    What did we discuss about machine learning?
    What did you say about Hamburg earlier?
  document_question: |
    What is our policy on business class flights?
    How do I request a new laptop?
  self_contained: |
    What is the capital of France?
    Who Wrote Don Quixote?
    What is 144 divided by 12?
    Write a limerick about a cat.
    How do you say breakfast in Danish?
  greeting: |
    Good afternoon!
    HELLO
    Buenos días
    Danke!
  command: |
    Please speak more quietly.
    Cancel that.
later:
  follow_up: |
    And for last spring?
    Which of them is cheapest?
    Only the sea freight, please.
    Thanks. What about by port?
    Und pro Hafen?
    top 4 only
    as a percentage
    thanks! and what about Canada?
    hmm, that total looks wrong
  greeting: |
    Thanks, the freight cost by carrier is exactly what I wanted.
    Great, thank you for the carrier figures!
    thx, the freight numbers are super helpful 🙏
    👍🎉
    Merci, c'est parfait.
    That's everything, goodbye.
  self_contained: |
    Who was the first person on the moon?
    Different question: what is the boiling point of ethanol?
    Tell me a joke about penguins.
    What is the capital of Mongolia?
    Where was Beethoven born?
  command: |
    Start again from scratch.
