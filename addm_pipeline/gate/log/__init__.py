"""The journal's executions and feedback, folded into tables of the warehouse."""
