"""How two policies differ."""
