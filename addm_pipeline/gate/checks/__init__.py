"""One module for each kind of finding. It declares its `KIND`, and `suspect` yields what could be wrong."""

from addm_pipeline.gate.checks import (
    average_of_ratios,
    category_variants,
    date_order,
    duplicates,
    excluded_status,
    fan_out,
    join_path,
    load_guess,
    mixed_units,
    non_additive,
    not_analysed,
    not_in_null,
    nulls,
    orphans,
    outliers,
    period,
    range_end,
    rejected_lines,
    rule_contradicted,
    sentinel,
    stale,
    time_zone,
    total_rows,
    unit_scale,
    unit_unknown,
    unparsed,
)
from addm_pipeline.gate.suspicion import Check

# Errors come first, since the time for probes may run out.
CHECKS: tuple[Check, ...] = (
    mixed_units,
    fan_out,
    rule_contradicted,
    sentinel,
    total_rows,
    non_additive,
    not_in_null,
    unit_scale,
    duplicates,
    orphans,
    range_end,
    date_order,
    category_variants,
    join_path,
    period,
    rejected_lines,
    load_guess,
    nulls,
    unparsed,
    excluded_status,
    outliers,
    average_of_ratios,
    time_zone,
    unit_unknown,
)

# `stale` and `not_analysed` tell of the checking itself, and are said even of a query that cannot be analysed.
KINDS = {module.KIND.name: module.KIND for module in CHECKS} | {"stale": stale.KIND, "not_analysed": not_analysed.KIND}
