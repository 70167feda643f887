STATE:
  name: State
  values: [{id: whole, label: Whole}, {id: lost, label: Lost}]
