"""The semantic layer's simple metrics, as the fields of `metric` rules."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from addm_pipeline.ingest.dbt.manifest import DbtManifest

Fields = dict[str, Any]

AGGREGATES = {
    "sum": "sum({})",
    "min": "min({})",
    "max": "max({})",
    "count": "count({})",
    "count_distinct": "count(DISTINCT {})",
    "average": "avg({})",
    "median": "median({})",
    "sum_boolean": "sum(CASE WHEN {} THEN 1 ELSE 0 END)",
}
REFERENCE = re.compile(
    r"""\{\{\s*(?P<kind>Dimension|TimeDimension|Entity)\(\s*['"](?P<name>\w+)['"]\s*"""
    r"""(?:,\s*['"](?P<grain>\w+)['"]\s*)?\)\s*\}\}"""
)
GRAINS = ("second", "minute", "hour", "day", "week", "month", "quarter", "year")


class NotOfOneTable(Exception):
    """Says why a metric is no aggregate over the rows of one table."""


@dataclass(frozen=True)
class Metric:
    name: str
    node: str  # the unique id of the model that it is over
    rule: Fields | None  # without its table
    obstacle: str = ""


def simple_metrics(manifest: DbtManifest) -> Iterator[Metric]:
    for metric in manifest.metrics.values():
        found = _measure_of(metric, manifest) if metric.get("type") == "simple" else None
        if not found:
            continue
        model, measure = found
        for node in model.get("depends_on", {}).get("nodes", [])[:1]:
            try:
                yield Metric(metric["name"], node, _rule(metric, measure, model))
            except NotOfOneTable as obstacle:
                yield Metric(metric["name"], node, None, str(obstacle))


def _measure_of(metric: Fields, manifest: DbtManifest) -> tuple[Fields, Fields] | None:
    """Its semantic model and its measure. A metric either names a measure, or holds the aggregation itself."""
    parameters = metric.get("type_params") or {}
    own, named = parameters.get("metric_aggregation_params"), parameters.get("measure") or {}
    for model in manifest.semantic_models.values():
        if own and own["semantic_model"] == model["name"]:
            return model, own | {"name": metric["name"], "expr": own.get("expr") or parameters.get("expr")}
        for measure in model.get("measures") or []:
            if measure["name"] == named.get("name"):
                return model, measure
    return None


def _rule(metric: Fields, measure: Fields, model: Fields) -> Fields:
    if measure.get("non_additive_dimension"):
        raise NotOfOneTable("it has a non-additive dimension")
    use = metric["type_params"].get("measure") or metric["type_params"]
    sql = _aggregate(measure)
    if use.get("fill_nulls_with") is not None:
        sql = f"coalesce({sql}, {use['fill_nulls_with']})"
    conditions = []
    for holder in (metric, use):
        for where in (holder.get("filter") or {}).get("where_filters", []):
            conditions.append(_condition(where["where_sql_template"], model))
    rule = {"metric": metric["name"], "sql": sql}
    if conditions:
        rule["filter"] = conditions[0] if len(conditions) == 1 else " AND ".join(f"({part})" for part in conditions)
    label = metric.get("label") or ""
    if label and label.casefold() != metric["name"].replace("_", " ").casefold():
        rule["synonyms"] = [label]
    return rule


def _aggregate(measure: Fields) -> str:
    value, parameters = str(measure.get("expr") or measure["name"]).strip(), measure.get("agg_params") or {}
    if measure["agg"] == "percentile" and not parameters.get("use_approximate_percentile"):
        function = "quantile_disc" if parameters.get("use_discrete_percentile") else "quantile_cont"
        return f"{function}({value}, {parameters.get('percentile')})"
    if measure["agg"] not in AGGREGATES:
        raise NotOfOneTable(f"its aggregation, {measure['agg']}, has no exact form here")
    return AGGREGATES[measure["agg"]].format(value)


def _condition(template: str, model: Fields) -> str:
    condition = REFERENCE.sub(lambda reference: _expression(reference, model), template).strip()
    if "{{" in condition:
        raise NotOfOneTable("its filter uses more than dimensions and entities")
    return condition


def _expression(reference: re.Match[str], model: Fields) -> str:
    """`order__status` is the dimension `status` of the model whose rows are the entity `order`."""
    entities = model.get("entities") or []
    own = {entity["name"] for entity in entities if entity["type"] != "foreign"} | {model.get("primary_entity")}
    parts, grain = reference["name"].split("__"), reference["grain"]
    if len(parts) > 1 and parts[-1] in GRAINS:
        grain = parts.pop()
    *path, name = parts
    if name == "metric_time":
        raise NotOfOneTable("its filter uses metric_time")
    for element in entities if reference["kind"] == "Entity" else model.get("dimensions") or []:
        if element["name"] == name and own.issuperset(path):
            sql = str(element.get("expr") or name).strip()
            if grain := grain or (element.get("type_params") or {}).get("time_granularity"):
                return f"date_trunc('{grain}', {sql})"
            return sql if sql.isidentifier() else f"({sql})"
    raise NotOfOneTable(f"its filter needs {reference['name']} from another table")
