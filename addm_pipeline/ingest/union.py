"""Joining a table's parts by column name."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from addm_pipeline.catalog.sources import SourceColumn
from addm_pipeline.common.sql import literal
from addm_pipeline.ingest.errors import SourceError, check_width
from addm_pipeline.ingest.parts import Part
from addm_pipeline.ingest.selection import unique_names

SOURCE_FILE = "_source_file"


@dataclass
class Field:
    """A column of the joined parts."""

    name: str
    cell: str  # what SQL calls it
    places: dict[int, int] = field(default_factory=dict)  # its place in each part that has it, by the part's number
    is_named: bool = False
    aliases: list[str] = field(default_factory=list)


class Union:
    def __init__(self, parts: list[Part], has_parts: bool, is_wanted: Callable[[str], bool]) -> None:
        self.parts, self.has_parts = parts, has_parts
        fields: dict[str, Field] = {}
        for number, part in enumerate(parts):
            for place, name in enumerate(unique_names(part.names, [SOURCE_FILE] * has_parts)):
                aliases = part.aliases.get(place, [])
                # Each name is tried, so that every pattern that matches is noted.
                verdicts = [is_wanted(other) for other in (name, part.names[place] or name, *aliases)]
                if all(verdicts):
                    column = fields.setdefault(name.casefold(), Field(name, f"c{len(fields)}"))
                    column.places[number] = place
                    column.aliases = column.aliases or aliases
                    column.is_named |= bool(part.names[place]) or not part.has_header
        self.fields = list(fields.values())
        if not self.fields:
            raise SourceError("Has no columns to read. Exclude the table itself.")
        check_width(len(self.fields))
        self._check_alike()

    def declared_type(self, column: Field) -> str | None:
        """A type of the column's, where every part declares column."""
        types = [self.parts[number].types.get(place) for number, place in column.places.items()]
        return types[0] if all(types) else None

    def has_true_numbers(self, column: Field) -> bool:
        return any(
            place in self.parts[number].true_numbers or place in self.parts[number].types
            for number, place in column.places.items()
        )

    def is_exact(self, column: Field) -> bool:
        return all(place in self.parts[number].exact_numbers for number, place in column.places.items())

    def add_notes(self, column: Field, facts: SourceColumn) -> None:
        """Record what the formats' readers did to the column."""
        facts.aliases = column.aliases
        for number, place in column.places.items():
            part = self.parts[number]
            if (conversion := part.column_conversions.get(place)) and conversion not in facts.conversions:
                facts.conversions.append(conversion)
            if (guess := part.column_guesses.get(place)) and guess not in facts.guesses:
                facts.guesses.append(guess)

    def unit(self, column: Field) -> str | None:
        """What the header's row of units says, where the parts agree."""
        units = {self.parts[number].units.get(place) for number, place in column.places.items()}
        return units.pop() if len(units) == 1 else None

    def sample(self, column: Field) -> Counter[str]:
        """Some of the column's filled cells."""
        cells = Counter[str]()
        for number, place in column.places.items():
            cells.update(row[place] for row in self.parts[number].sample if place < len(row))
        del cells[""]
        return cells

    def relation(self, as_text: set[str]) -> str:
        """SQL with the columns path, line and each field's cell. The cells in `as_text` are text in every part."""
        selects = []
        for number, part in enumerate(self.parts):
            cells = [f"{literal(part.path)} AS path", "line::BIGINT AS line"]
            for column in self.fields:
                place = column.places.get(number)
                type_ = "VARCHAR" if column.cell in as_text else None if place is None else part.types.get(place)
                cells.append(
                    f"{'NULL' if place is None else f'c{place}'}{f'::{type_}' if type_ else ''} AS {column.cell}"
                )
            selects.append(f"SELECT {', '.join(cells)} FROM {part.relation}")
        return union_all(selects)

    def _check_alike(self) -> None:
        """A folder of different tables would otherwise load as one table, mostly NULL."""
        widths = Counter(number for column in self.fields for number in column.places)
        shared = Counter(number for column in self.fields if 0 in column.places for number in column.places)
        for number, part in enumerate(self.parts):
            if 2 * shared[number] < min(widths[0], widths[number]):
                raise SourceError(
                    f"{part.path} and {self.parts[0].path} have too few columns in common to be parts of one table. "
                    "For a table per file, add a source in addm.yaml whose path is the folder followed by /*."
                )


def union_all(selects: list[str]) -> str:
    """A balanced tree, since DuckDB limits how deep a query nests."""
    half = len(selects) // 2
    return f"({union_all(selects[:half])} UNION ALL {union_all(selects[half:])})" if half else f"({selects[0]})"
