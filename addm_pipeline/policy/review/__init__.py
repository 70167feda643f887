"""People in the loop: what to look at, their decisions, and the page that shows one case."""
