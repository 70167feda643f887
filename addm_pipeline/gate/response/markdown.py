"""The response, from the template that fits the ruling."""

import re
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from addm_pipeline.catalog.nodes import node_name
from addm_pipeline.common.entropy import level_of
from addm_pipeline.common.text import counted, listed, markdown_text
from addm_pipeline.engines.result import Result
from addm_pipeline.gate.findings import Finding
from addm_pipeline.gate.response import figures
from addm_pipeline.gate.ruling import Point, Ruling


class Markdown(str):
    """Text that is Markdown already. Anything else that a template prints is escaped."""


def respond(ruling: Ruling, result: Result, rules: list[str], mended: list[Finding], checked: list[str]) -> str:
    """`mended` has the errors that `fix` repaired."""
    mode = ruling.decider.mode
    leading = [point for point in ruling.points if _leads(point, ruling)]
    others = [point for point in ruling.points if not _leads(point, ruling) and _is_disclosed(point, ruling)]
    unnamed = [point for point in others if point.finding.kind == "unit_unknown" and point.assumption]
    others = [point for point in others if point.finding.kind != "unit_unknown"]  # these are frequent, and get one line
    risks = [risk for risk in ruling.risks if ruling.decider.behavior_on(risk).explain]
    material_change = ruling.decider.settings.behavior.material_change
    slight = [point for point in others if _is_slight(point, material_change)]
    detailed = leading if mode.assumption_disclosure == "minimal" else leading + others
    weighty = [point for point in detailed if point.assumption and point not in slight]
    template = _environment().get_template(f"{_template_name(ruling)}.md.j2")
    text = template.render(
        ruling=ruling,
        mode=mode,
        level=level_of(ruling.entropy),
        table=Markdown(figures.table(result)),
        leading=leading,
        assumed=[point for point in others if point.assumption],
        noted=[point for point in others if not point.assumption],
        risks=[risk for risk in risks if ruling.decider.behavior_on(risk).action != "note_in_response"],
        noted_risks=[risk for risk in risks if ruling.decider.behavior_on(risk).action == "note_in_response"],
        chosen=[made for made in ruling.assumptions if made.basis == "user_specified" and made.can_promote],
        rules=rules,
        mended=mended,
        checked=checked,
        unnamed_currencies=unnamed,
        can_fix=any(point.recommended for point in ruling.points),
        slight=slight,
        material_change=f"{100 * material_change:g}%",
        to_choose=next((point for point in weighty if point.finding.alternatives), None),
        to_promote=next((point for point in weighty if point.finding.rule and point.finding.nature != "error"), None),
    )
    return re.sub(r"\n{3,}", "\n\n", text.replace(" \n", "\n")).strip()


def _template_name(ruling: Ruling) -> str:
    on_risks = {ruling.decider.behavior_on(risk).action for risk in ruling.risks}
    if ruling.action == "refuse" and "refuse" in on_risks:
        return "refuse_on_risk"
    if ruling.action == "answer_with_caveat" and "warn_strongly" in on_risks:
        return "answer_with_risk"
    return ruling.action


def _leads(point: Point, ruling: Ruling) -> bool:
    """Whether it is one of the reasons for a caveat, a clarification or a refusal."""
    if ruling.action == "clarify":
        return point in ruling.asked
    return point.action == ruling.action and ruling.action in ("answer_with_caveat", "refuse")


def _is_disclosed(point: Point, ruling: Ruling) -> bool:
    """Only a convention of low entropy goes unsaid, and not even that where the mode discloses everything."""
    is_minor = point.action == "answer" and point.finding.nature == "convention" and point.assumption is not None
    return not is_minor or ruling.decider.mode.assumption_disclosure == "always"


def _is_slight(point: Point, material_change: float) -> bool:
    changes = [other.relative_change for other in point.finding.alternatives]
    is_small = all(change is not None and change < material_change for change in changes)
    return bool(changes) and is_small and point.finding.nature != "error"


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        finalize=lambda value: value if isinstance(value, Markdown) else markdown_text(value),
    )
    environment.filters |= {
        "outcome": figures.outcome,
        "problem": figures.problem,
        "grounds": figures.grounds,
        "counted": counted,
        "name": node_name,
        "listed": listed,
        "percent": "{:.0%}".format,
        "score": "{:.2f}".format,
        "clause": lambda sentence: sentence.removesuffix("."),
    }
    return environment
