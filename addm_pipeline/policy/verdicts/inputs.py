"""What a plan is run on: a topic's items with their judged and their read values, as of a date."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from addm_pipeline.common.errors import AddmError, unknown_name
from addm_pipeline.common.sql import literal
from addm_pipeline.policy.evidence.columns import column_for, is_float, read_term
from addm_pipeline.policy.evidence.judgments import JudgedTopic
from addm_pipeline.policy.evidence.mapping import Evidence, MappingError
from addm_pipeline.policy.evidence.overrides import Override, applicable, overrides_relation
from addm_pipeline.policy.evidence.voting import term_column, tie_column
from addm_pipeline.policy.tables import NUMBER_TYPE
from addm_pipeline.policy.verdicts.plan import Plan, Trait
from addm_pipeline.policy.verdicts.query import Query, Relations


@dataclass(frozen=True)
class Inputs:
    evidence: Evidence
    judged: JudgedTopic | None
    has_repeats: bool  # whether two rows share an id
    as_of: date | None  # None when no item has a date
    until: date | None  # items dated after this are left out; None when there are none
    overrides: Sequence[Override] = ()
    only: str | None = None  # SQL for the ids of the entities to take; all by default
    has_tidy_entity_ids: bool = False

    def query(self, plan: Plan) -> Query:
        """Raises AddmError if the evidence lacks something that the plan reads."""
        self._require_entity_columns(plan)
        if plan.ages_the_entity and not self.as_of:
            raise MappingError("It tests the age of an entity's date, and no item has a date. Set evidence.as_of.")
        table, floats = self.evidence.item_table, []
        for name, term in plan.terms.items():
            if term.column and is_float(column_for(table, name, term)):
                floats.append(name)
        entities: str | None = f"(FROM {self.evidence.entities} WHERE {self._is_wanted})"
        if not self.evidence.lists_entities and not self.until:
            entities = None  # the items name them all
        relations = Relations(self.items(plan), entities, self.evidence.attributes, self._disputes(plan), floats)
        return Query(plan, relations, self.as_of or date.max)

    def items(self, plan: Plan) -> str:
        tests = [self._is_wanted]
        if self.until:
            tests.append(f"coalesce(dated < ({literal(self.until)} + 1)::TIMESTAMP, true)")
        return f"(FROM {self._overridden(self._values(plan), plan)} WHERE {' AND '.join(tests)})"

    @property
    def _is_wanted(self) -> str:
        return f"entity_id IN ({self.only})" if self.only else "entity_id IS NOT NULL"

    def _values(self, plan: Plan) -> str:
        table = self.evidence.item_table
        read = {f"term:{name}": read_term(table, name, term) for name, term in plan.terms.items() if term.column}
        if plan.judged_terms and not read:
            return self._facts(plan)
        if self.has_tidy_entity_ids and self.evidence.entity_cell:
            read["entity_id"] = self.evidence.entity_cell
        rows = self.evidence.rows_with(read, without_repeats=self.has_repeats)
        if not plan.judged_terms:
            return rows
        return f"(FROM {rows} JOIN (SELECT * EXCLUDE (dated) FROM {self._facts(plan)}) USING (item_id, entity_id))"

    def _facts(self, plan: Plan) -> str:
        topic = self.evidence.topic.name
        if not self.judged:
            raise AddmError(f"The topic {topic} had no judgments at the last refresh.")
        if new := [name for name in plan.judged_terms if name not in self.judged.terms]:
            raise AddmError(f"The term {new[0]} is new to the topic {topic}. Run `addm refresh`.")
        columns = ["item_id", "entity_id", "dated" if self.judged.has_times else "date::TIMESTAMP AS dated"]
        for name in plan.judged_terms:
            ties = tie_column(name) if name in self.judged.tied_terms else "NULL::VARCHAR[]"
            columns += [term_column(name), f"{ties} AS {tie_column(name)}"]
        return f"(SELECT {', '.join(columns)} FROM {self.evidence.item_table.outputs.parquet(self.judged.facts)})"

    def _overridden(self, items: str, plan: Plan) -> str:
        if not (overrides := applicable(self.overrides, plan.terms)):
            return items
        names = sorted({override.term for override in overrides})
        decided, replaced = [], []
        for name in names:
            column, term = term_column(name), plan.terms[name]
            cast = f"::{NUMBER_TYPE}" if term.column and term.type == "number" else ""
            decided.append(f"(max(value) FILTER (term = {literal(name)})){cast} AS {column}")
            replaced.append(f"coalesce(decided.{column}, given.{column}) AS {column}")
        by_item = f"SELECT item_id, {', '.join(decided)} FROM {overrides_relation(overrides)} GROUP BY item_id"
        return f"""(
            SELECT given.* REPLACE ({", ".join(replaced)})
            FROM {items} AS given LEFT JOIN ({by_item}) AS decided ON given.item_id = decided.item_id)"""

    def _disputes(self, plan: Plan) -> str | None:
        if not self.judged or (plan.terms and not plan.judged_terms):
            return None
        judgments = self.evidence.item_table.outputs.parquet(self.judged.judgments)
        if overrides := applicable(self.overrides, plan.terms):
            judgments += f" ANTI JOIN {overrides_relation(overrides)} USING (item_id, term)"
        return f"""(
            SELECT item_id AS flip_item, term AS flip_term, unnest(runners_up) AS flip_value FROM {judgments}
            WHERE runners_up IS NOT NULL AND list_contains({literal(plan.judged_terms)}::VARCHAR[], term))"""

    def _require_entity_columns(self, plan: Plan) -> None:
        """A modifier on a missing column is only never added, but a condition on one would decide wrongly."""
        known = self.evidence.attributes
        for check in plan.checks:
            for column in check.match.names if isinstance(check, Trait) else ():
                if column not in known:
                    advice = "" if known else " Name the entities' table in addm.yaml, as `entities` under `evidence`."
                    raise MappingError(unknown_name("entity column", column, known) + advice)
