"""A plan as one DuckDB query that gives every entity's verdict."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from addm_pipeline.common.sql import identifier, literal
from addm_pipeline.policy.evidence.voting import term_column, tie_column
from addm_pipeline.policy.language.fields import POINT_PLACES
from addm_pipeline.policy.tables import NUMBER_TYPE
from addm_pipeline.policy.verdicts.expressions import (
    POINTS_TYPE,
    all_of,
    any_of,
    case,
    entity_matches,
    exact,
    holds,
    weight_of,
)
from addm_pipeline.policy.verdicts.flipping import FLIP, NO_DISPUTES, Flipping
from addm_pipeline.policy.verdicts.interpreter import traits_of
from addm_pipeline.policy.verdicts.measuring import NEWEST_FIRST, Measuring
from addm_pipeline.policy.verdicts.plan import Newest, Plan

SUM_TYPE = f"DECIMAL(26, {POINT_PLACES})"
COVERAGE = ("total", "judged", "touched", "undated")
MOST_ITEMS_ON_RECORD = 20


@dataclass(frozen=True)
class Relations:
    """SQL for FROM clauses."""

    items: str  # item_id, entity_id, dated, a column for each term, and one for the tied sides of each judged term
    entities: str | None  # entity_id and `attributes`
    attributes: Collection[str]
    disputes: str | None  # flip_item, flip_term and flip_value; None for a topic without judgments
    floats: Collection[str] = ()  # the terms whose columns are not exact


def item_struct(plan: Plan) -> str:
    """All that a plan reads of an item, as text."""
    values = ", ".join(f"{term_column(name)}::VARCHAR" for name in plan.terms)
    ties = ", ".join(map(tie_column, plan.judged_terms))
    return f"{{item_id: item_id, dated: dated, values: [{values}]::VARCHAR[], ties: [{ties}]::VARCHAR[][]}}"


@dataclass(frozen=True)
class Query:
    plan: Plan
    relations: Relations
    as_of: date

    def verdicts(self) -> str:
        """entity_id, verdict, score, status, items_total, items_judged, fragile and trace."""
        sources = "(SELECT *, NULL AS flip FROM decided)"
        if self.relations.disputes:
            flip = "{item_id: flip_item, term: flip_term, value: flip_value, verdict: verdict}"
            sources = f"""decided
                LEFT JOIN (SELECT entity_id, min({flip}) AS flip FROM ({self._flips()}) GROUP BY ALL) USING (entity_id)
                LEFT JOIN ({self._counted()}) USING (entity_id)"""
        return f"""{self._opening()}
            SELECT entity_id, verdict, {self._score} AS score, {self._status} AS status,
                total::BIGINT AS items_total, judged::BIGINT AS items_judged, flip IS NOT NULL AS fragile,
                {self._trace()} AS trace
            FROM {sources}"""

    def bare_verdicts(self) -> str:
        """entity_id, verdict, score and status."""
        columns = f"entity_id, verdict, {self._score} AS score, {self._status} AS status"
        return f"{self._opening()} SELECT {columns} FROM decided"

    def flips(self) -> str:
        """Each change to one disputed judgment that would alter a verdict: the columns of FLIP, `was` and `verdict`."""
        return f"{self._opening()} SELECT {FLIP}, was, verdict FROM ({self._flips()})"

    def grounds(self) -> str:
        """entity_id and `grounds`: JSON with all that it takes to explain the verdict once the evidence has changed."""
        figures = ", ".join(f"{name}::VARCHAR" for name in self._measuring.names)
        columns = ["entity_id", "item_id", "dated", *map(term_column, self.plan.terms)]
        counted = self._measuring.counted(
            ", ".join([*columns, *map(tie_column, self.plan.judged_terms)]), only_telling=True
        )
        rank = f"row_number() OVER (PARTITION BY entity_id ORDER BY abs(points) DESC, {NEWEST_FIRST})"
        ranked = f"SELECT *, {rank} AS rank, count(*) OVER (PARTITION BY entity_id) AS counted FROM ({counted})"
        item = f"struct_insert({item_struct(self.plan)}, points := points::VARCHAR)"
        return f"""{self._opening()}
            SELECT entity_id, to_json({{
                figures: [{figures}]::VARCHAR[],
                traits: [{", ".join(self._traits)}]::BOOLEAN[],
                attributes: attributes,
                items: coalesce(items, []),
                items_counted: coalesce(items_counted, 0)
            }}) AS grounds
            FROM decided LEFT JOIN (
                SELECT entity_id, list({item}) AS items, max(counted) AS items_counted
                FROM ({ranked}) WHERE rank <= {MOST_ITEMS_ON_RECORD} GROUP BY entity_id
            ) USING (entity_id)"""

    @cached_property
    def _measuring(self) -> Measuring:
        return Measuring(self.plan, self.as_of, self.relations.floats, latest="totals")

    @property
    def _traits(self) -> list[str]:
        return [f"trait_{index}" for index in range(len(self.plan.traits))]

    @property
    def _score(self) -> str:
        return f"{'score' if self.plan.scored else 'NULL'}::{NUMBER_TYPE}"

    @property
    def _status(self) -> str:
        return case([("touched = 0", "'no_evidence'"), ("judged < total OR undated > 0", "'partial'")], "'complete'")

    def _opening(self) -> str:
        """The items, and each entity's sums and verdict."""
        names = [*COVERAGE, *self._measuring.names]
        columns = [f"coalesce({name}, 0) AS {name}" for name in names]
        without_columns = traits_of(self.plan, {}, self.as_of)
        for name, trait in zip(self._traits, self.plan.traits, strict=True):
            columns.append(f"coalesce({name}, {trait in without_columns}) AS {name}")
        first, *others = self._measuring.passes(self._coverage())
        joined = "".join(f" LEFT JOIN ({other}) USING (entity_id)" for other in others)
        sums = f"""
            SELECT entity_id, {", ".join(columns)}, attributes
            FROM (FROM totals{joined}) FULL JOIN ({self._entities()}) USING (entity_id)"""
        return f"""
            WITH items AS NOT MATERIALIZED (FROM {self.relations.items}),
            totals AS MATERIALIZED ({first}),
            decided AS MATERIALIZED ({self._decided(sums)})"""

    def _coverage(self) -> str:
        is_known = {name: f"{term_column(name)} IS NOT NULL" for name in self.plan.terms}
        needed = [test for name, test in is_known.items() if not self.plan.terms[name].optional]
        touched = any_of(needed) if needed and len(needed) == len(is_known) else "true"
        undated = "count(*) - count(dated)" if self.plan.uses_dates else "0"
        return f"""count(*) AS total, count_if({all_of(needed)}) AS judged, max({touched}::INTEGER) AS touched,
            {undated} AS undated{", max(dated) AS cut" if Newest(1) in self.plan.scopes else ""}"""

    def _entities(self) -> str:
        """An entity that is listed twice has a trait if either row does."""
        known = self.relations.attributes
        columns = []
        for name, trait in zip(self._traits, self.plan.traits, strict=True):
            test = (
                entity_matches(trait.on_day(self.as_of)) if all(column in known for column in trait.names) else "false"
            )
            columns.append(f"bool_or({test}) AS {name}")
        read = sorted({column for trait in self.plan.traits for column in trait.names if column in known})
        values = ", ".join(f"max({identifier(column)})" for column in read)
        columns.append(f"map({literal(read)}::VARCHAR[], [{values}]::VARCHAR[]) AS attributes")
        source = self.relations.entities or "(SELECT NULL::VARCHAR AS entity_id LIMIT 0)"
        return f"SELECT entity_id, {', '.join(columns)} FROM {source} GROUP BY entity_id"

    def _decided(self, sums: str) -> str:
        plan, parts = self.plan, []
        for part in range(len(plan.parts) if plan.scored else 0):
            weighted = [
                f"points_{part}_{index}::{SUM_TYPE} * {weight_of(plan, band)}" for index, band in enumerate(plan.bands)
            ]
            parts.append(f"({' + '.join(weighted)})::{NUMBER_TYPE}")
        bonuses = []
        for bonus in plan.bonuses:
            bonuses.append(case([(f"trait_{plan.traits.index(bonus.match)}", exact(bonus.points, POINTS_TYPE))], "0"))
        scores = [f"{part} AS score_{index}" for index, part in enumerate(parts[: len(plan.components)])]
        scores.append(f"({' + '.join([*parts, *bonuses]) or 0})::{NUMBER_TYPE} AS score")
        step = case(
            [(holds(plan, step.test), str(index)) for index, step in enumerate(plan.steps)], str(len(plan.steps))
        )
        verdicts = literal([*(step.verdict for step in plan.steps), plan.default])
        scored = f"SELECT *, {', '.join(scores)} FROM ({sums})"
        return f"SELECT *, {step} AS step, {verdicts}[step + 1] AS verdict FROM ({scored})"

    def _flips(self) -> str:
        flipping = Flipping(self._measuring, self.relations.disputes or NO_DISPUTES, self._traits)
        return f"FROM ({self._decided(flipping.sums())}) WHERE verdict <> was"

    def _counted(self) -> str:
        return f"""
            SELECT entity_id, list({{item_id: item_id, points: points, band: band}}) AS counted
            FROM ({self._measuring.counted("entity_id, item_id", only_telling=False)}) GROUP BY entity_id"""

    def _trace(self) -> str:
        plan = self.plan
        rules = literal([*(f"{step.place[-2]}[{step.place[-1]}]" for step in plan.steps), "default"])
        counts = [f"figure_{index}" for index, measure in enumerate(plan.measures) if measure.kind != "sum"]
        sums = [f"figure_{index}" for index, measure in enumerate(plan.measures) if measure.kind == "sum"]
        earned = []
        for bonus in plan.bonuses:
            modifier = f"{{label: {literal(bonus.label)}, points: {bonus.points:f}}}"
            earned.append(case([(f"trait_{plan.traits.index(bonus.match)}", modifier)], "NULL"))
        bonuses = f"[{', '.join(earned)}]::STRUCT(label VARCHAR, points DOUBLE)[]"
        fields = {
            "rule": f"{rules}[step + 1]",
            "counts": f"[{', '.join(counts)}]::BIGINT[]",
            "entity_modifiers": f"[earned FOR earned IN {bonuses} IF earned IS NOT NULL]" if earned else "[]",
            "items": self._traced_items() if self.relations.disputes else "[]",
            "undated": "undated",
            "flip": "flip",
        }
        if sums:
            fields["sums"] = f"[{', '.join(sums)}]::DOUBLE[]"
        return f"to_json({{{', '.join(f'{name}: {value}' for name, value in fields.items())}}})"

    def _traced_items(self) -> str:
        fields = "item_id: item.item_id"
        if self.plan.scored:
            weights = ", ".join(weight_of(self.plan, band) for band in self.plan.bands)
            fields += f", points: item.points::DOUBLE, weight: ([{weights}]::DOUBLE[])[item.band + 1]"
        return f"[{{{fields}}} FOR item IN list_sort(coalesce(counted, []))]"
