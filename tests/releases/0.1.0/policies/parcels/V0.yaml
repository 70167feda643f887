policy_id: parcels_V0
overview: {title: Courier Reliability}
normative:
  terms: [{ref: "parcels:STATE"}]
  decision:
    verdicts: [Keep, Drop]
    rules:
      - {verdict: Drop, conditions: [{exists: {state: lost}}]}
      - {verdict: Keep, default: true}
