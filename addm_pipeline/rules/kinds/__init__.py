"""One module for each kind of rule. To add a kind, write its module and add it to this list."""

from addm_pipeline.rules.kinds import (
    convert,
    currency,
    date_order,
    default_filter,
    duplicates,
    fiscal_year,
    grain,
    join_path,
    key,
    metric,
    missing,
    nulls,
    references,
    role,
    spellings,
    time_zone,
    unit,
    waive,
)
from addm_pipeline.rules.rule import Rule

# Kinds that change a query in the same way apply in this order.
RULE_KINDS: tuple[type[Rule], ...] = (
    unit.UnitRule,
    missing.MissingRule,
    spellings.SpellingsRule,
    date_order.DateOrderRule,
    nulls.NullsRule,
    role.RoleRule,
    references.ReferencesRule,
    key.KeyRule,
    duplicates.DuplicatesRule,
    default_filter.DefaultFilterRule,
    join_path.JoinPathRule,
    fiscal_year.FiscalYearRule,
    time_zone.TimeZoneRule,
    convert.ConvertRule,
    currency.CurrencyRule,
    grain.GrainRule,
    metric.MetricRule,
    waive.WaiveRule,
)
