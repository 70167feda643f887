"""Runs a query and decides how far its answer can be trusted."""
