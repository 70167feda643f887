"""Reasons to suspect a reference. The weaker the reason, the more the values must agree."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Clue:
    strength: float
    least_match: float
    text: str

    @property
    def is_strong(self) -> bool:
        """Whether the name spells out the table or its key."""
        return self.strength >= WITH_ROLE.strength


SUBTYPE = Clue(0.99, 1.0, "it has the key's name, and its table is named after that table")
NARROWEST = Clue(0.99, 1.0, "it has the key's name, and all its values are of that kind of party")
NAMED = Clue(0.98, 0.25, "it is named after the table or its key")
OWN_LOOKUP = Clue(0.92, 0.6, "the table is named after it and its own table")
SAME_NAME = Clue(0.9, 0.6, "it has the key's name")
COMPOSITE = Clue(0.9, 0.95, "the columns have the names of the table's composite key")
WITH_ROLE = Clue(0.85, 0.6, "its name ends with that of the table or its key")
PART_OF_NAME = Clue(0.78, 0.85, "its name is part of the table's")
ROLE = Clue(0.75, 0.85, "it is named for a part that the table's rows play")
SHORTENED = Clue(0.72, 0.85, "its name is short for the table's")
ALTERNATE = Clue(0.7, 0.9, "its name fits a unique column of the table")
VALUES = Clue(0.6, 0.95, "its values are unlikely to match by chance")
