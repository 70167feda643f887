DEFECT:
  name: Defect
  description: The seller cancelled the sale, or lost a dispute over it
  type: boolean
  column: defect

DAYS_LATE:
  name: Delay
  description: How long after the promised date the parcel came
  type: number
  unit: days
  column: days_late

AMOUNT:
  name: Amount
  type: number
  unit: euros
  column: amount_eur

BUYER:
  name: Buyer
  type: text
  column: buyer_id
