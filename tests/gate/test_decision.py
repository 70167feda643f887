import pytest

from addm_pipeline.common.errors import FileError
from addm_pipeline.common.yamlfile import parse_yaml
from addm_pipeline.config.settings import Settings
from addm_pipeline.gate.decision import Decider
from addm_pipeline.gate.findings import Finding

NULLS_IN_AN_AVERAGE = {"value.nulls": 0.55, "computational.aggregations": 0.65}
CURRENCIES_IN_A_SUM = {"semantic.units": 0.6, "computational.aggregations": 0.65}


def decider(mode="balanced", proceed=False, yaml=""):
    settings = parse_yaml(yaml, "addm.yaml").parse(Settings)
    return Decider(settings, settings.behavior.mode(mode), proceed)


def finding(entropy, dimension="value.nulls", combines=None):
    return Finding(kind="k", dimension=dimension, target="t", entropy=entropy, message="", combines=combines or {})


@pytest.mark.parametrize(
    ("entropy", "strict", "balanced", "lenient"),
    [
        (0.29, "answer", "answer", "answer"),
        (0.3, "clarify", "answer_with_assumptions", "answer_with_assumptions"),
        (0.59, "clarify", "answer_with_assumptions", "answer_with_assumptions"),
        (0.6, "refuse", "clarify", "answer_with_caveat"),
        (0.8, "refuse", "refuse", "clarify"),
        (0.95, "refuse", "refuse", "refuse"),
    ],
)
def test_a_boundary_belongs_to_the_higher_level(entropy, strict, balanced, lenient):
    actions = [decider(mode).action_on(finding(entropy)) for mode in ("strict", "balanced", "lenient")]
    assert actions == [strict, balanced, lenient]


def test_proceed_lifts_a_clarification_and_never_a_refusal():
    assert decider(proceed=True).action_on(finding(0.7)) == "answer_with_caveat"
    assert decider(proceed=True).action_on(finding(0.8)) == "refuse"


def test_a_dimension_can_only_lower_the_threshold():
    assert decider().action_on(finding(0.4, "semantic.units")) == "clarify"
    assert decider().action_on(finding(0.5, "structural.relations")) == "clarify"
    raised = decider(yaml="behavior: {dimension_behavior: {value.nulls: {clarification_threshold: 0.75}}}")
    assert raised.action_on(finding(0.6)) == "clarify"
    assert raised.action_on(finding(0.4, "semantic.units")) == "clarify"


def test_a_mode_that_does_not_assume_asks_instead():
    cautious = decider(yaml="behavior: {modes: {balanced: {auto_assume: false}}}")
    assert cautious.action_on(finding(0.3)) == "clarify"
    assert cautious.mode.refusal_threshold == 0.8


@pytest.mark.parametrize("mode", ["strict", "balanced", "lenient"])
def test_a_critical_risk_refuses_in_every_mode(mode):
    assert decider(mode, proceed=True).action_on(finding(0.6, combines=CURRENCIES_IN_A_SUM)) == "refuse"


def test_a_high_risk_warns_and_asks_for_confirmation_unless_the_mode_is_stricter():
    risky = finding(0.55, combines=NULLS_IN_AN_AVERAGE)
    [risk] = decider().risks_of(risky)
    assert (risk.risk_level, risk.score) == ("high", 0.9)
    assert (decider().action_on(risky), decider().needs_confirmation(risky)) == ("answer_with_caveat", True)
    assert decider("strict").action_on(risky) == "clarify"


def test_the_behavior_on_a_risk_is_a_setting():
    mild = decider(yaml="behavior: {compound_risk_behavior: {high: {require_confirmation: false}}}")
    risky = finding(0.55, combines=NULLS_IN_AN_AVERAGE)
    assert (mild.action_on(risky), mild.needs_confirmation(risky)) == ("answer_with_caveat", False)


@pytest.mark.parametrize(
    ("yaml", "message"),
    [
        ("behavior:\n  default_mode: balansed", r"addm.yaml:2: .* Did you mean 'balanced'"),
        ("behavior:\n  modes:\n    strickt: {auto_assume: true}", "addm.yaml:3: .* Did you mean 'strict'"),
        ("behavior:\n  modes:\n    strict: {auto_asume: true}", "addm.yaml:3: .* Did you mean 'auto_assume'"),
        ("behavior:\n  modes:\n    strict: {clarification_threshold: 0.7}", "cannot be above refusal_threshold"),
        ("behavior:\n  modes: [strict]", "should be a mapping"),
        ("limits:\n  memory_mb: 1", "addm.yaml:2: memory_mb"),
    ],
)
def test_a_bad_setting_is_named_with_its_line(yaml, message):
    with pytest.raises(FileError, match=message):
        decider(yaml=yaml)
