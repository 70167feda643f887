"""The tables that policies read, and the votes on their items."""
