"""Applying a policy: its plan, run in SQL on every entity or in Python on one."""
