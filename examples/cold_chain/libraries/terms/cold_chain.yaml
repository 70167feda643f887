TEMPERATURE:
  name: Temperature
  type: number
  unit: °C
  column: temperature_c

HUMIDITY:
  name: Humidity
  type: number
  unit: "%"
  column: humidity

DOOR:
  name: Door Open
  description: How long the door stood open since the reading before
  type: number
  unit: minutes
  column: door_minutes
