"""SQL for each entity's sums as they would be if one disputed judgment took a runner-up value.

Most sums are additive. For those, the item's share is swapped for the share that it would have had, so the cost stays
linear in the number of items.
"""

from dataclasses import dataclass, replace
from functools import cached_property

from addm_pipeline.common.sql import literal
from addm_pipeline.policy.evidence.voting import term_column
from addm_pipeline.policy.verdicts.expressions import any_of, item_matches
from addm_pipeline.policy.verdicts.measuring import Measuring

FLIP = "entity_id, flip_item, flip_term, flip_value"
NO_DISPUTES = "(SELECT '' AS flip_item, '' AS flip_term, '' AS flip_value LIMIT 0)"


@dataclass(frozen=True)
class Flipping:
    """Reads the relations `items` and `decided` of the query that it is part of."""

    measuring: Measuring
    disputes: str
    traits: list[str]  # columns of `decided` that no flip changes

    def sums(self) -> str:
        """The columns of FLIP, the verdict that `was` given, the traits and every sum."""
        if self._needs_recount == any_of([]):
            return self._swapped()
        return f"{self._swapped()} UNION ALL {self._recounted()}"

    def _swapped(self) -> str:
        changes = [f"SELECT {FLIP} FROM items, {NO_DISPUTES}"]
        changed: list[str] = []
        for path, shares in self.measuring.shares.items():
            disputed = f"{self._disputed(self.measuring.narrowed(path))} WHERE NOT {self._needs_recount}"
            both_ways = f"SELECT *, -1 AS sign {disputed} UNION ALL SELECT {self._flipped_columns}, 1 {disputed}"
            differences = ", ".join(f"sign * {share} AS {name}" for name, share in shares.items())
            changes.append(f"SELECT {FLIP}, {differences} FROM ({both_ways})")
            changed += shares
        totals = "".join(f", coalesce(sum({name}), 0) AS {name}" for name in changed)
        sums = {name: f"decided.{name}" for name in self.measuring.names}
        sums |= {name: f"decided.{name} + flipped.{name}" for name in changed}
        return self._beside_verdicts(
            f"SELECT {FLIP}{totals} FROM ({' UNION ALL BY NAME '.join(changes)}) GROUP BY {FLIP}", sums
        )

    def _recounted(self) -> str:
        """Where a flip could change what other items count for, the entity's items are measured again."""
        flips = f"SELECT {FLIP} {self._disputed('items')} WHERE {self._needs_recount}"
        items = f"(SELECT {self._flipped_columns} FROM ({flips}) JOIN items USING (entity_id))"
        passes = replace(self.measuring, source=items, key=FLIP, latest=None).passes()
        joined = "".join(f" LEFT JOIN ({query}) USING ({FLIP})" for query in passes)
        sums = {name: f"coalesce(flipped.{name}, 0)" for name in self.measuring.names}
        return self._beside_verdicts(f"FROM ({flips}){joined}", sums)

    def _beside_verdicts(self, flipped: str, sums: dict[str, str]) -> str:
        columns = [FLIP, "verdict AS was", *self.traits, *(f"{sql} AS {name}" for name, sql in sums.items())]
        return f"SELECT {', '.join(columns)} FROM ({flipped}) AS flipped JOIN decided USING (entity_id)"

    def _disputed(self, items: str) -> str:
        return f"FROM {items} JOIN {self.disputes} ON item_id = flip_item"

    @cached_property
    def _flipped_columns(self) -> str:
        columns = [f"{_flipped(name)} AS {term_column(name)}" for name in self.measuring.plan.judged_terms]
        return f"* REPLACE ({', '.join(columns)})" if columns else "*"

    @cached_property
    def _needs_recount(self) -> str:
        """Whether a flip could move the time that a `since` counts from, or change a sum that is not additive."""
        plan = self.measuring.plan
        tangled = [measure for measure in plan.measures if not measure.is_additive]
        tests = [f"flip_term = {literal(measure.term)}" for measure in tangled if measure.term in plan.judged_terms]
        for match in dict.fromkeys([*plan.events, *(measure.match for measure in tangled)]):
            if any(name in plan.judged_terms for name in match.names):
                tests.append(f"{item_matches(plan, match)} <> {item_matches(plan, match, self._column)}")
        return any_of(tests)

    def _column(self, name: str) -> str:
        return term_column(name) if self.measuring.plan.terms[name].column else _flipped(name)


def _flipped(name: str) -> str:
    return f"CASE WHEN flip_term = {literal(name)} AND flip_item = item_id THEN flip_value ELSE {term_column(name)} END"
