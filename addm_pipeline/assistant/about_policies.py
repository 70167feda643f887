"""Questions about verdicts and policies, answered from the verdicts' own traces."""

import re
from collections import Counter
from typing import Any

from addm_pipeline.assistant.asked import Asked
from addm_pipeline.assistant.describe import bullets
from addm_pipeline.assistant.mentions import FOLLOW_UP
from addm_pipeline.assistant.terms import terms_of
from addm_pipeline.common.text import counted, markdown_table, markdown_text
from addm_pipeline.policy.explain import explain
from addm_pipeline.policy.language.resolved import ResolvedPolicy

MOST_ITEMS, MOST_ROWS = 10, 30
JUDGING = re.compile(r"\b(why|explain|safe|risky?|verdicts?|rat(ed|ing)|recommended|fragile|score)\b")
COMPARING = re.compile(r"\b(differ\w*|compar(e|ed)|changed?|versus|vs)\b")
WITH_VERDICT = """
SELECT entity_id, coalesce(label, entity_id) AS label, policy_id, verdict, status, fragile, stale,
    count(*) OVER () AS total
FROM meta.verdicts LEFT JOIN (
    SELECT name AS entity_id, min(label) AS label FROM meta.search_index WHERE kind = 'verdict' GROUP BY 1
) USING (entity_id)
WHERE list_contains($1, policy_id) AND (len($2) = 0 OR list_contains($2, verdict))
    AND (len($3) = 0 OR list_contains($3, entity_id)) AND (fragile OR NOT $4)
ORDER BY label, entity_id, policy_id LIMIT 500"""


def verdicts(asked: Asked) -> str | None:
    judged = asked.index.generation.manifest("verdicts").entries
    if not judged or not _is_about_policies(asked):
        return None
    policies = _policies_meant(asked)
    entities, labels = asked.named("verdict"), _labels_named(asked, policies)
    is_about_verdicts = entities or labels or re.search(r"\b(verdicts|fragile)\b", asked.query)
    is_for_sql = "aggregate" in asked.cues or (asked.named("table") and not entities)
    if not is_about_verdicts or (asked.has_model and is_for_sql):
        return None
    if not (ids := [policy.id for policy in policies if policy.id in judged]):
        return (
            f"There are no verdicts under {markdown_text(policies[0].id)}: it lacks judgments, or gives only a prompt."
        )

    def select(labels: list[str]) -> list[dict[str, Any]]:
        return asked.index.records(WITH_VERDICT, ids, labels, entities, not entities and "fragile" in asked.query)

    rows, denial = select(labels), ""
    if entities and labels and not rows:
        rows, denial = select([]), f"It is not {markdown_text(' or '.join(labels))} under any of these policies.\n\n"
    if not rows:
        return "There is no such verdict."
    asks_why = re.search(r"\b(why|explain)\b", asked.query)
    if len({row["entity_id"] for row in rows}) > 1 or not (entities or asks_why):
        return _table(rows) + ("\n\nName one of them to see why." if asks_why else "")
    every = select([]) if entities else rows
    return f"{denial}{_explanation(asked, rows)}" + (f"\n\n{_table(every)}" if len(every) > 1 else "")


def policies(asked: Asked) -> str | None:
    if not (
        asked.named("policy") or re.search(r"\bpolic(y|ies)\b", asked.query) or asked.query_type == "policy_question"
    ):
        return None
    # An insurer's table of policies is data.
    if asked.named("table") and not asked.named("policy"):
        return None
    meant = _policies_meant(asked)
    if asked.has_model and "aggregate" in asked.cues and ("verdict" in asked.query or _labels_named(asked, meant)):
        return None
    topics = Counter(policy.topic for policy in meant)
    if len(topics) > 1 and "polic" not in asked.query:
        best = [hit.name for hit in asked.found("policy")][:1]
        topics = Counter(policy.topic for policy in meant if policy.id in best)
        meant = [policy for policy in meant if policy.topic in topics]
    if not meant:
        return None
    if len(topics) > 1:
        titles = {policy.topic: policy.policy.overview.title for policy in reversed(meant)}
        lines = [
            f"{topic}: {titles[topic]} ({counted(count, 'policy', 'policies')})" for topic, count in topics.items()
        ]
        return bullets("Policies, by topic", lines, MOST_ROWS)
    if len(meant) == 2 and COMPARING.search(asked.query):
        return _comparison(asked, meant[0].id, meant[1].id)
    chosen, others = meant[-1], [policy.id for policy in meant[:-1]]
    lines = _prompt_lines(asked, chosen.id)
    rest = f"\n\nSee also {markdown_text(', '.join(others))}; `addm policy diff` compares two." if others else ""
    return f"**{markdown_text(chosen.id)}**\n\n" + "\n".join(map(_policy_line, lines)) + rest


def _prompt_lines(asked: Asked, policy_id: str) -> list[str]:
    prompts = asked.index.records("SELECT prompt FROM meta.prompts WHERE policy_id = $1", policy_id)
    return [line for row in prompts for line in row["prompt"].splitlines()]


def _comparison(asked: Asked, a: str, b: str) -> str:
    lines = {
        name: [re.sub(r"^[\s#]*(- |\d+\. )?|\*\*", "", line) for line in _prompt_lines(asked, name)] for name in (a, b)
    }
    parts = [
        bullets(f"Only in {own}", [line for line in lines[own] if line not in lines[other]], MOST_ROWS)
        for own, other in ((a, b), (b, a))
    ]
    return "\n\n".join([*filter(None, parts), "`addm policy diff` shows every change, and the verdicts that differ."])


def _policy_line(line: str) -> str:
    if line.startswith("#"):
        return f"**{markdown_text(line.lstrip('# ').replace('**', ''))}**"
    mark = match[0] if (match := re.match(r" *(- |\d+\. )", line)) else ""
    return mark + markdown_text(line.removeprefix(mark).replace("**", ""))


def _is_about_policies(asked: Asked) -> bool:
    is_judged = asked.named("verdict") and (JUDGING.search(asked.query) or not asked.has_model)
    return bool(is_judged or "policy" in asked.cues or asked.query_type == "policy_question" or asked.named("policy"))


def _policies_meant(asked: Asked) -> list[ResolvedPolicy]:
    """Those named; or those of the topic and variant that the question names; or all."""
    known = list(asked.index.generation.entries("resolved_policies", ResolvedPolicy).values())
    by_part = [re.findall(r"\bv\d+\b", part.lower()) for part in asked.question.split(FOLLOW_UP)]
    variants: list[str] = next((found for found in reversed(by_part) if found), [])
    # A word of an entity's name, such as Kitchen, is no topic.
    question = asked.question
    for mention in asked.mentions:
        question = question.replace(mention.typed, "") if mention.kind == "verdict" else question
    for part in reversed(question.split(FOLLOW_UP)):
        tokens, terms = set(re.findall(r"\w+", part.lower())), set(terms_of(part))
        named = [policy for policy in known if tokens & {name.lower() for name in (policy.id, *policy.policy.aliases)}]
        if named and not variants:
            return named
        terms |= {term.removesuffix("ic") for term in terms}  # allergic, hygienic
        if on_topic := [policy for policy in known if terms.intersection(terms_of(policy.topic)[:1])]:
            known = on_topic
            break
    return [policy for policy in known if policy.variant.lower() in variants] or known


def _labels_named(asked: Asked, policies: list[ResolvedPolicy]) -> list[str]:
    labels = {label for policy in policies for label in policy.policy.decision.verdicts}
    named = [label for label in sorted(labels) if re.search(rf"\b{re.escape(label.lower())}\b", asked.query)]
    # "Not Recommended" holds "Recommended".
    return [label for label in named if not any(label != other and label.lower() in other.lower() for other in named)]


def _explanation(asked: Asked, rows: list[dict[str, Any]]) -> str:
    """Under the last variant of the first topic."""
    topic = rows[0]["policy_id"].rpartition("_")[0]
    row = [row for row in rows if row["policy_id"].startswith(topic)][-1]
    text = explain(asked.index.generation, row["policy_id"], row["entity_id"], MOST_ITEMS).text
    lines = [(len(line) - len(line.lstrip()), markdown_text(line.strip())) for line in text.splitlines()]
    nested = [f"{' ' * (depth - 2)}- {line}" if depth else line for depth, line in lines]
    return "\n".join([f"**{markdown_text(row['label'])}**\n", *nested])


def _table(rows: list[dict[str, Any]]) -> str:
    shown = [
        (row["entity_id"], row["label"], row["policy_id"], row["verdict"], _status(row)) for row in rows[:MOST_ROWS]
    ]
    rest = f"\n\nShowing {len(shown)} of {rows[0]['total']:,}." if rows[0]["total"] > len(shown) else ""
    return markdown_table(("Entity", "Name", "Policy", "Verdict", "Status"), shown) + rest


def _status(row: dict[str, Any]) -> str:
    return ", ".join([row["status"], *(flag for flag in ("fragile", "stale") if row[flag])])
