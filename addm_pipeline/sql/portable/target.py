"""What a pass knows: the dialect to write, and the names and types of the columns in scope."""

from dataclasses import dataclass, field, replace

from sqlglot import exp

from addm_pipeline.catalog.sources import SourceTable
from addm_pipeline.catalog.tables import Catalog
from addm_pipeline.common.errors import AddmError
from addm_pipeline.sql.syntax import NOTATION, branches, cte_named_by, relations

KEEPS_TYPE = (exp.Alias, exp.Paren, exp.Min, exp.Max, exp.Nullif, exp.Coalesce, exp.Filter, exp.Window)


class UnportableError(AddmError):
    """A reading of the query has no form in this dialect."""

    code = "invalid_query"


@dataclass(frozen=True)
class Output:
    """A column of a table or a subquery."""

    name: str
    type: str = ""  # DuckDB's name, where it is known
    needs_cast: bool = False  # it reads as text, and its engine has a type of its own for it


@dataclass
class Target:
    """It remembers what it has resolved, so each pass gets a new one."""

    dialect: str
    catalog: Catalog | None
    _outputs: dict[int, list[Output]] = field(default_factory=dict)

    def source(self, table: exp.Table) -> SourceTable | None:
        if not self.catalog or cte_named_by(table):
            return None
        found = self.catalog.find(table.db, table.name, table.catalog)
        return found.source if found else None

    def outputs(self, relation: exp.Expr) -> list[Output]:
        """The columns of a query, or of an entry of a FROM clause. Empty where they are not known."""
        if id(relation) not in self._outputs:
            self._outputs[id(relation)] = []  # a recursive CTE comes back here
            self._outputs[id(relation)] = _renamed(self._own_outputs(relation), relation)
        return self._outputs[id(relation)]

    def resolve(self, reference: exp.Column) -> Output | None:
        """The column that a reference stands for. Its own spelling comes before one in another case."""
        outputs = [output for relation in self.relations_of(reference) for output in self.outputs(relation)]
        matches = [output for output in outputs if output.name.lower() == reference.name.lower()]
        return min(matches, key=lambda output: output.name != reference.name, default=None)

    def relations_of(self, reference: exp.Column) -> list[exp.Expr]:
        """What its qualifier names; without one, all that the nearest SELECT which has such a column reads."""
        select = reference.parent_select
        while select:
            found = relations(select)
            if reference.table:
                found = [relation for relation in found if name_of(relation).lower() == reference.table.lower()]
            names = (output.name.lower() for relation in found for output in self.outputs(relation))
            if found and (reference.table or reference.name.lower() in names):
                return found
            select = select.parent_select
        return []

    def typed(self, value: exp.Expr) -> Output:
        """What is known of an expression's type."""
        while isinstance(value, KEEPS_TYPE):
            value = value.this
        if isinstance(value, exp.Cast):
            return Output("", value.to.sql(NOTATION))
        if isinstance(value, exp.CurrentDate):
            return Output("", "DATE")
        if isinstance(value, exp.DateTrunc | exp.TimestampTrunc):
            return self.typed(value.this)
        step = value.expression if isinstance(value, exp.Add | exp.Sub) else None
        if step and (isinstance(step, exp.Interval) or step.is_int):
            return self.typed(value.this)
        resolved = self.resolve(value) if isinstance(value, exp.Column) else None
        return resolved or Output("")

    def _own_outputs(self, relation: exp.Expr) -> list[Output]:
        if isinstance(relation, exp.Select):
            return [output for selected in relation.expressions for output in self._selected(relation, selected)]
        if not isinstance(relation, exp.Table):
            selects = branches(relation.this if isinstance(relation, exp.CTE) else relation)
            return self.outputs(selects[0]) if selects else []
        if isinstance(relation.this, exp.Table | exp.Subquery):  # what was put in the place of `$rows`
            return self.outputs(relation.this)
        if cte := cte_named_by(relation):
            return self.outputs(cte)
        source = self.source(relation)
        return [Output(column.name, column.type, column.needs_cast) for column in source.columns] if source else []

    def _selected(self, select: exp.Select, selected: exp.Expr) -> list[Output]:
        if not selected.is_star:
            is_bare = isinstance(selected, exp.Column)
            typed = self.typed(selected)
            return [replace(typed, name=(typed.name if is_bare else "") or selected.alias_or_name)]
        star = selected.this if isinstance(selected, exp.Column) else selected
        left_out = {column.name.lower() for column in star.args.get("except_") or []}
        starred = [relation for relation in relations(select) if selected.text("table") in ("", name_of(relation))]
        outputs = [output for relation in starred for output in self.outputs(relation)]
        return [output for output in outputs if output.name.lower() not in left_out]


def name_of(relation: exp.Expr) -> str:
    """What a column's qualifier calls an entry of a FROM clause."""
    while (
        not relation.alias and isinstance(relation, exp.Table) and isinstance(relation.this, exp.Table | exp.Subquery)
    ):
        relation = relation.this
    return str(relation.alias_or_name)


def _renamed(outputs: list[Output], relation: exp.Expr) -> list[Output]:
    """Under the names of `AS t(a, b)`."""
    names = [] if isinstance(relation, exp.Select) else relation.alias_column_names
    if not outputs:
        return list(map(Output, names))
    renamed = [replace(output, name=name) for output, name in zip(outputs, names, strict=False)]
    return renamed + outputs[len(renamed) :]
