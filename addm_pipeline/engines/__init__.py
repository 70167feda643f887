"""Where SQL runs. The gate sees every engine through one protocol."""
