"""SQL that measures each entity's items, and adds up their points.

Most scopes are a test on an item's own date, so their measures share one pass over the items. `most_recent` and
`since` with a filter depend on the entity's other items, so each gets a pass of its own, as does each span.
"""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from addm_pipeline.policy.tables import NUMBER_TYPE
from addm_pipeline.policy.verdicts.expressions import (
    all_of,
    any_of,
    band_of,
    dated_from,
    item_matches,
    points_from,
    value_of,
)
from addm_pipeline.policy.verdicts.plan import After, Measure, Newest, Plan, Scope, first_day

Path = tuple[Scope, ...]
NEWEST_FIRST = "dated DESC NULLS LAST, length(item_id) DESC, item_id DESC"
MOST_KEPT_IN_A_HEAP = 100


@dataclass(frozen=True)
class Measuring:
    """`source` names the items, and `key` the columns that group them by entity."""

    plan: Plan
    as_of: date
    floats: Collection[str]  # the terms whose columns are not exact
    source: str = "items"
    key: str = "entity_id"
    latest: str | None = None  # a relation that already has each key's newest time, as `cut`

    @cached_property
    def names(self) -> list[str]:
        """Of every sum."""
        return [*(f"figure_{index}" for index in range(len(self.plan.measures))), *self._points]

    def passes(self, extras: str = "") -> list[str]:
        """Queries that each give some of the sums, by key. `extras` are more aggregates, for the first query."""
        columns: dict[Path, list[str]] = defaultdict(list, {(): [extras]} if extras else {})
        queries, spans = [], []
        for path, shares in self.shares.items():
            columns[path] += [f"sum({share}) AS {name}" for name, share in shares.items()]
        for index, measure in enumerate(self.plan.measures):
            if measure.span_days is not None:
                spans.append(self._fullest_span(measure, f"figure_{index}"))
            elif not measure.is_additive:
                columns[_base(measure)].append(
                    f"{self._aggregate(measure)} FILTER ({self._selects(measure)}) AS figure_{index}"
                )
        for path, aggregates in columns.items():
            queries.append(f"SELECT {self.key}, {', '.join(aggregates)} FROM {self.narrowed(path)} GROUP BY {self.key}")
        return queries + spans

    @cached_property
    def shares(self) -> dict[Path, dict[str, str]]:
        """For the sums that are additive: what one item adds to each, by the pass that they are in."""
        shares: dict[Path, dict[str, str]] = defaultdict(dict)
        for index, measure in enumerate(self.plan.measures):
            if measure.is_additive:
                shares[_base(measure)][f"figure_{index}"] = self._share(measure)
        if self.plan.scored:
            shares[_base(self.plan.scored)] |= self._points
        return shares

    def counted(self, columns: str, only_telling: bool) -> str:
        """The items that are in a measure or earn points, with `columns`, their `points` and their recency `band`.

        With `only_telling`, an item is left out when it adds to nothing but a volume or a total.
        """
        tests: dict[Path, list[str]] = defaultdict(list)
        points: dict[Path, str] = {}
        for measure in self.plan.measures:
            if measure.match.clauses or not only_telling:
                tests[_base(measure)].append(self._selects(measure))
        if scored := self.plan.scored:
            earned = points_from(self.plan, [ladder for ladders in self.plan.parts for ladder in ladders])
            points[_base(scored)] = f"CASE WHEN {self._selects(scored)} THEN {earned} ELSE 0 END"
            tests[_base(scored)].append(self._selects(scored) if _base(scored) else "points <> 0")
        queries = []
        for path, own in (tests or {(): []}).items():
            weighed = f"{band_of(self.plan, self.as_of)} AS band, {points.get(path, 0)} AS points"
            queries.append(f"SELECT {columns}, {weighed} FROM {self.narrowed(path)} WHERE {any_of(own)}")
        if len(queries) == 1:
            return queries[0]
        return f"SELECT * EXCLUDE (points), sum(points) AS points FROM ({' UNION ALL '.join(queries)}) GROUP BY ALL"

    def narrowed(self, path: Path) -> str:
        """The items that are left after these scopes, for a FROM clause."""
        if not path:
            return self.source
        outer, scope = self.narrowed(path[:-1]), path[-1]
        if isinstance(scope, Newest):
            if scope.count <= MOST_KEPT_IN_A_HEAP and not any(map(_needs_other_items, path[:-1])):
                outer = self._latest_times(path[:-1], scope.count)
            rank = f"row_number() OVER (PARTITION BY {self.key} ORDER BY {NEWEST_FIRST})"
            return f"(FROM {outer} QUALIFY {rank} <= {scope.count})"
        if isinstance(scope, After):
            event = f"max(dated) FILTER ({item_matches(self.plan, scope.event)}) OVER (PARTITION BY {self.key})"
            return f"(FROM {outer} QUALIFY coalesce(dated > {event}, {event} IS NULL))"
        return f"(FROM {outer} WHERE {dated_from(first_day(scope, self.as_of))})"

    def _latest_times(self, path: Path, count: int) -> str:
        """Ranking is slow, so the items that are too old to be among the newest are dropped first."""
        items = self.narrowed(path)
        oldest = "max(dated)" if count == 1 else f"max(dated, {count})[{count}]"
        cuts = f"(SELECT {self.key}, {oldest} AS cut FROM {items} GROUP BY {self.key})"
        if count == 1 and not path and self.latest:
            cuts = self.latest
        tests = [f"own.{column} = cuts.{column}" for column in self.key.split(", ")]
        if count == 1:
            tests.append("dated IS NOT DISTINCT FROM cut")
        else:
            tests.append("coalesce(dated, '-infinity') >= coalesce(cut, '-infinity')")
        return f"(FROM {items} AS own SEMI JOIN {cuts} AS cuts ON {' AND '.join(tests)})"

    @cached_property
    def _points(self) -> dict[str, str]:
        """By part of the score and by recency band."""
        if not (scored := self.plan.scored):
            return {}
        shares, band_number = {}, band_of(self.plan, self.as_of)
        for part, ladders in enumerate(self.plan.parts):
            for band in range(len(self.plan.bands)):
                is_in_band = f"{band_number} = {band} AND {self._selects(scored)}"
                shares[f"points_{part}_{band}"] = (
                    f"CASE WHEN {is_in_band} THEN {points_from(self.plan, ladders)} ELSE 0 END"
                )
        return shares

    def _selects(self, measure: Measure) -> str:
        """Whether an item of the measure's own pass is in it."""
        tests = [item_matches(self.plan, measure.match)]
        for scope in measure.scopes[len(_base(measure)) :]:
            assert not isinstance(scope, After | Newest)
            tests.append(f"coalesce({dated_from(first_day(scope, self.as_of))}, false)")
        return all_of(tests)

    def _share(self, measure: Measure) -> str:
        if not measure.term:
            return f"{self._selects(measure)}::INTEGER"
        if measure.kind == "count":
            return f"({self._selects(measure)} AND {value_of(self.plan, measure.term)} IS NOT NULL)::INTEGER"
        return f"CASE WHEN {self._selects(measure)} THEN coalesce({self._exact(measure.term)}, 0) ELSE 0 END"

    def _exact(self, name: str) -> str:
        """Sums of doubles would depend on their order."""
        value = value_of(self.plan, name)
        return f"try_cast({value} AS {NUMBER_TYPE})" if name in self.floats else value

    def _aggregate(self, measure: Measure) -> str:
        if not measure.term:
            return "count(*)"
        if measure.kind == "sum":
            return f"sum(coalesce({self._exact(measure.term)}, 0))"
        return f"count(DISTINCT {value_of(self.plan, measure.term)})"

    def _fullest_span(self, measure: Measure, name: str) -> str:
        day = "dated::DATE - DATE '1970-01-01'"
        span = f"PARTITION BY {self.key} ORDER BY {day} RANGE {measure.span_days} PRECEDING"
        return f"""
            SELECT {self.key}, max(figure) AS {name}
            FROM (
                SELECT {self.key}, {self._aggregate(measure)} OVER ({span}) AS figure
                FROM {self.narrowed(_base(measure))} WHERE dated IS NOT NULL AND {self._selects(measure)}
            )
            GROUP BY {self.key}"""


def _needs_other_items(scope: Scope) -> bool:
    return isinstance(scope, After | Newest)


def _base(measure: Measure) -> Path:
    """Its scopes, up to the last one that depends on other items."""
    scopes = measure.scopes
    while scopes and not _needs_other_items(scopes[-1]):
        scopes = scopes[:-1]
    return scopes
