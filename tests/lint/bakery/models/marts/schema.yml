models:
  - name: fct_deliveries
    description: One row per delivery to a cafe.
    columns:
      - name: delivery_id
        data_tests: [unique, not_null]
      - name: recipient
        description: The cafe that ordered it.
        data_tests:
          - relationships: {arguments: {to: "ref('cafes')", field: cafe_id}}
      - name: status
        data_tests:
          - not_null
          - accepted_values: {arguments: {values: [accepted, returned]}}
      - name: fee
        description: What carriage cost, in EUR.
  - name: calendar
    time_spine: {standard_granularity_column: date_day}
    columns:
      - {name: date_day, granularity: day}

semantic_models:
  - name: deliveries
    model: ref('fct_deliveries')
    defaults: {agg_time_dimension: delivered_on}
    entities:
      - {name: delivery, type: primary, expr: delivery_id}
    dimensions:
      - {name: delivered_on, type: time, type_params: {time_granularity: day}}
      - {name: outcome, type: categorical, expr: status}
    measures:
      - {name: goods, agg: sum, expr: amount_eur}

metrics:
  - name: revenue
    label: Takings
    type: simple
    type_params: {measure: goods}
    filter: "{{ Dimension('delivery__outcome') }} = 'accepted'"
