"""The plain records that one domain hands to another."""
