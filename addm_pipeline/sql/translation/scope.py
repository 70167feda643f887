"""The columns that an expression can name, with their types."""

from dataclasses import dataclass, field

from sqlglot import exp

from addm_pipeline.sql.translation.values import DOUBTED, UNKNOWN, Type, Value

Columns = list[tuple[str, Type]]  # names are in lower case


@dataclass
class Relation:
    name: str
    columns: Columns | None  # None where a doubtful construct makes them
    key: list[str] = field(default_factory=list)  # of a source table


@dataclass
class Scope:
    outer: "Scope | None" = None
    relations: list[Relation] = field(default_factory=list)
    ctes: dict[str, Columns | None] = field(default_factory=dict)
    aliases: dict[str, Value] = field(default_factory=dict)  # the outputs that are not the column of that name
    clause: str = ""  # the one being translated

    def cte(self, name: str) -> Relation | None:
        if name in self.ctes:
            return Relation(name, self.ctes[name])
        return self.outer.cte(name) if self.outer else None

    def holder(self, column: exp.Column) -> Relation | None:
        """The entry of this scope's own FROM clause that has the column."""
        for relation in self.relations:
            if column.table.lower() in ("", relation.name) and column.name.lower() in dict(relation.columns or []):
                return relation
        return None

    def type_of(self, column: exp.Column) -> Type | None:
        """None if nothing in scope has that name."""
        if relation := self.holder(column):
            return dict(relation.columns or [])[column.name.lower()]
        if not column.table and column.name.lower() in self.aliases:
            return self.aliases[column.name.lower()].type
        if self.outer and (found := self.outer.type_of(column)):
            return found
        if any(relation.columns is None for relation in self.relations):
            return DOUBTED
        is_field = column.table and self.holder(exp.column(column.table))
        return UNKNOWN if is_field else None
