"""A plan as one DuckDB query that gives every entity's verdict.

A verdict depends only on a few sums per entity. So to see whether a disputed judgment matters, its item's share of
each sum is swapped for the share that it would have had, and the cost stays linear in the number of items.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cached_property

from addm_pipeline.common.sql import identifier, literal
from addm_pipeline.policy.evidence.voting import term_column
from addm_pipeline.policy.language.fields import FACTOR_PLACES, POINT_PLACES
from addm_pipeline.policy.tables import SCORE_TYPE
from addm_pipeline.policy.verdicts.plan import After, Age, Award, Band, Group, Match, Newest, Plan, Scope, Test

POINTS_TYPE, SUM_TYPE = f"DECIMAL(18, {POINT_PLACES})", f"DECIMAL(26, {POINT_PLACES})"
FACTOR_TYPE = f"DECIMAL(10, {FACTOR_PLACES})"
FLIP = "entity_id, flip_item, flip_term, flip_value"

Path = tuple[Scope, ...]
Column = Callable[[str], str]  # the SQL for an item's value of a term


@dataclass(frozen=True)
class Relations:
    """SQL for FROM clauses."""

    facts: str  # item_id, entity_id, date and a column per term
    judgments: str
    entities: str  # entity_id and `attributes`
    attributes: Collection[str]


def verdicts_sql(plan: Plan, relations: Relations, as_of: date) -> str:
    """entity_id, verdict, score, status, items_total, items_judged, fragile and trace."""
    return _Query(plan, relations, as_of).sql()


def _flipped(term: str) -> str:
    return f"CASE WHEN flip_term = {literal(term)} AND flip_item = item_id THEN flip_value ELSE {term_column(term)} END"


def _all(conditions: Sequence[str]) -> str:
    return f"({' AND '.join(conditions) or 'true'})"


def _any(conditions: Sequence[str]) -> str:
    return f"({' OR '.join(conditions) or 'false'})"


def _case(branches: Sequence[tuple[str, str]], otherwise: str) -> str:
    whens = " ".join(f"WHEN {condition} THEN {value}" for condition, value in branches)
    return f"CASE {whens} ELSE {otherwise} END" if branches else otherwise


def _number(value: Decimal | int, sql_type: str) -> str:
    """From text, since a long literal would pass through a double."""
    return f"'{Decimal(value):f}'::{sql_type}"


def _matches(match: Match, column: Column = term_column) -> str:
    tests = [f"list_contains({literal(values)}, {column(term)})" for term, values in match]
    return f"coalesce({_all(tests)}, false)"


def _holds(test: Test) -> str:
    if isinstance(test, Group):
        parts = [_holds(part) for part in test.parts]
        return {"ANY": _any(parts), "ALL": _all(parts), "NONE": f"(NOT {_any(parts)})"}[test.logic]
    value, sql_type = ("score", SCORE_TYPE) if test.tally is None else (f"count_{test.tally}", "BIGINT")
    bounds = {">=": test.low, "<=": test.high}
    return _all([f"{value} {sign} {_number(bound, sql_type)}" for sign, bound in bounds.items() if bound is not None])


def _weight(band: Band) -> str:
    discarded = [(_holds(band.discard), _number(0, FACTOR_TYPE))] if band.discard else []
    return _case(discarded, _number(band.factor, FACTOR_TYPE))


@dataclass(frozen=True)
class _Query:
    plan: Plan
    relations: Relations
    as_of: date

    def sql(self) -> str:
        totals = ", ".join(f"coalesce({name}, 0) AS {name}" for name in ["total", "judged", "undated", *self.sums()])
        sums = f"""
            SELECT entity_id, {totals}, touched, items, bonuses, coalesce(bonus, 0) AS bonus
            FROM ({self.totals()}) FULL JOIN ({self.entities()}) USING (entity_id)"""
        return f"""
            WITH scoped AS NOT MATERIALIZED ({self.scoped(f"FROM {self.relations.facts}", "entity_id")}),
            decided AS MATERIALIZED ({self.decided(sums)}),
            flips AS ({self.flips()})
            SELECT entity_id, verdict, {"NULL" if self.plan.scored is None else "score"}::{SCORE_TYPE} AS score,
                CASE
                    WHEN touched IS NOT true THEN 'no_evidence'
                    WHEN judged < total OR undated > 0 THEN 'partial'
                    ELSE 'complete'
                END AS status,
                total::BIGINT AS items_total, judged::BIGINT AS items_judged, flip IS NOT NULL AS fragile,
                {self.trace()} AS trace
            FROM decided LEFT JOIN flips USING (entity_id)"""

    @cached_property
    def paths(self) -> dict[Path, int]:
        """Each sequence of scopes gets a number, and a column that says which items are within it."""
        prefixes = (one.scopes[: size + 1] for one in self.plan.tallies for size in range(len(one.scopes)))
        return {path: index for index, path in enumerate(dict.fromkeys(prefixes))}

    def within(self, path: Path) -> str:
        return f"within_{self.paths[path]}" if path else "true"

    def scoped(self, source: str, group: str, column: Column = term_column) -> str:
        """The items, each with its recency band, its points and the scopes that it is within."""
        for depth in sorted(set(map(len, self.paths))):
            columns = ", ".join(self.scope_columns(path, group, column) for path in self.paths if len(path) == depth)
            source = f"SELECT *, {columns} FROM ({source})"
        return f"SELECT *, {self.band()} AS band, {self.points(column)} AS points FROM ({source})"

    def scope_columns(self, path: Path, group: str, column: Column) -> str:
        outer, scope, name = self.within(path[:-1]), path[-1], self.within(path)
        if isinstance(scope, Newest):
            order = "date DESC NULLS LAST, length(item_id) DESC, item_id DESC"
            rank = f"row_number() OVER (PARTITION BY {group}, {outer} ORDER BY {order})"
            return f"{outer} AND {rank} <= {scope.count} AS {name}"
        if isinstance(scope, After):
            is_event = f"{outer} AND {_matches(scope.event, column)}"
            event = f"max(CASE WHEN {is_event} THEN date END) OVER (PARTITION BY {group})"
            return f"{event} AS {name}_event, {outer} AND coalesce(date > {event}, {event} IS NULL) AS {name}"
        start = scope.before(self.as_of) if isinstance(scope, Age) else scope
        return f"{outer} AND coalesce(date >= {literal(start)}, false) AS {name}"

    def band(self) -> str:
        limits = [band.limit.before(self.as_of) for band in self.plan.bands if band.limit]
        fits = [(f"coalesce(date >= {literal(start)}, true)", str(index)) for index, start in enumerate(limits)]
        return _case(fits, str(len(limits)))

    def points(self, column: Column = term_column) -> str:
        def branches(*awards: Award) -> list[tuple[str, str]]:
            return [(_matches(award.match, column), _number(award.points, POINTS_TYPE)) for award in awards]

        zero = _number(0, POINTS_TYPE)
        parts = [_case(branches(*self.plan.points), zero), *(_case(branches(one), zero) for one in self.plan.modifiers)]
        return _case([(_matches(self.plan.scored or (), column), " + ".join(parts))], zero)

    def sums(self, column: Column = term_column, points: str = "points") -> dict[str, str]:
        """By name, each sum's share from one item."""
        counts = {
            f"count_{index}": f"({self.within(tally.scopes)} AND {_matches(tally.match, column)})::INTEGER"
            for index, tally in enumerate(self.plan.tallies)
        }
        return counts | {
            f"points_{index}": f"CASE WHEN band = {index} THEN {points} ELSE 0 END"
            for index in range(len(self.plan.bands))
        }

    def totals(self) -> str:
        sums, is_judged = self.sums(), [f"{term_column(term)} IS NOT NULL" for term in self.plan.terms]
        counts = [f"count_{index} > 0" for index in range(len(self.plan.tallies))]
        return f"""
            SELECT entity_id, count(*) AS total, count(*) FILTER (is_judged) AS judged, bool_or(is_touched) AS touched,
                count(*) FILTER (date IS NULL AND {self.plan.uses_dates}) AS undated,
                {", ".join(f"sum({name}) AS {name}" for name in sums)},
                list({{item_id: item_id, points: points, band: band}})
                    FILTER ({_any(["points <> 0", *counts])}) AS items
            FROM (
                SELECT entity_id, item_id, date, points, band,
                    {_all(is_judged)} AS is_judged, {_any(is_judged or ["true"])} AS is_touched,
                    {", ".join(f"{share} AS {name}" for name, share in sums.items())}
                FROM scoped
            )
            GROUP BY entity_id"""

    def entities(self) -> str:
        def earns(bonus: Award) -> str:
            tests = [
                _any([f"contains(lower({identifier(column)}), {literal(word)})" for word in words])
                if column in self.relations.attributes
                else "false"
                for column, words in bonus.match
            ]
            return f"bool_or({_all(tests)})"

        bonuses = self.plan.bonuses
        points = " + ".join(["0", *(_case([(earns(one), _number(one.points, POINTS_TYPE))], "0") for one in bonuses)])
        earned = ", ".join(
            _case([(earns(one), f"{{label: {literal(one.label)}, points: {one.points:f}}}")], "NULL") for one in bonuses
        )
        return f"""
            SELECT entity_id, {points} AS bonus, [{earned}]::STRUCT(label VARCHAR, points DOUBLE)[] AS bonuses
            FROM {self.relations.entities} GROUP BY entity_id"""

    def decided(self, sums: str) -> str:
        weighted = [f"points_{index}::{SUM_TYPE} * {_weight(band)}" for index, band in enumerate(self.plan.bands)]
        steps = self.plan.steps
        step = _case([(_holds(step.test), str(index)) for index, step in enumerate(steps)], str(len(steps)))
        verdicts = literal([*(step.verdict for step in steps), self.plan.default])
        return f"""
            SELECT *, {step} AS step, {verdicts}[step + 1] AS verdict
            FROM (SELECT *, (bonus + {" + ".join(weighted)})::{SCORE_TYPE} AS score FROM ({sums}))"""

    def flips(self) -> str:
        """For each entity, the first of the changes to one judgment that would alter its verdict."""
        now, flipped = self.sums(), self.sums(_flipped, "flipped_points")
        swapped = ", ".join(f"{name} - {now[name]} + {flipped[name]} AS {name}" for name in now)
        cases = f"""
            SELECT {FLIP}, bonus, verdict AS was, {swapped}
            FROM disputed JOIN decided USING (entity_id) WHERE NOT moves_an_event"""
        if self.plan.events:
            cases += f" UNION ALL {self.recounts()}"
        return f"""
            WITH disputed AS (
                SELECT *, {self.points(_flipped)} AS flipped_points, {self.moves_an_event()} AS moves_an_event
                FROM scoped JOIN (
                    SELECT item_id AS flip_item, term AS flip_term, unnest(runners_up) AS flip_value
                    FROM {self.relations.judgments}
                    WHERE runners_up IS NOT NULL AND list_contains({literal(self.plan.terms)}::VARCHAR[], term)
                ) ON item_id = flip_item
            )
            SELECT entity_id, min({{item_id: flip_item, term: flip_term, value: flip_value, verdict: verdict}}) AS flip
            FROM ({self.decided(cases)}) WHERE verdict <> was GROUP BY entity_id"""

    def moves_an_event(self) -> str:
        """Whether a flip could change the date that a `since` counts from, and with it other items' shares."""
        return _any(
            [
                f"{_matches(scope.event)} <> {_matches(scope.event, _flipped)}"
                f" AND coalesce(date >= {self.within(path)}_event, date IS NOT NULL)"
                for path in self.paths
                if isinstance(scope := path[-1], After)
            ]
        )

    def recounts(self) -> str:
        """For such a flip, the entity's items are added up again."""
        items = f"FROM (SELECT {FLIP} FROM disputed WHERE moves_an_event) JOIN {self.relations.facts} USING (entity_id)"
        sums = self.sums(_flipped)
        return f"""
            SELECT {FLIP}, bonus, verdict, {", ".join(f"again.{name}" for name in sums)}
            FROM (
                SELECT {FLIP}, {", ".join(f"sum({share}) AS {name}" for name, share in sums.items())}
                FROM ({self.scoped(items, FLIP, _flipped)}) GROUP BY {FLIP}
            ) AS again JOIN decided USING (entity_id)"""

    def trace(self) -> str:
        plan = self.plan
        rules = literal([*(f"{step.place[-2]}[{step.place[-1]}]" for step in plan.steps), "default"])
        weights = f"[{', '.join(map(_weight, plan.bands))}]::DOUBLE[]"
        scored = f", points: item.points::DOUBLE, weight: ({weights})[item.band + 1]" if plan.scored is not None else ""
        return f"""to_json({{
            rule: {rules}[step + 1],
            counts: [{", ".join(f"count_{index}" for index in range(len(plan.tallies)))}]::BIGINT[],
            entity_modifiers: [earned FOR earned IN coalesce(bonuses, []) IF earned IS NOT NULL],
            items: [{{item_id: item.item_id{scored}}} FOR item IN list_sort(coalesce(items, []))],
            undated: undated,
            flip: flip
        }})"""
