"""The query orders or compares numbers, versions or dates as text, so 10 comes before 9.

Before: SELECT max(strftime(day, '%d/%m/%Y')) FROM orders
After:  SELECT arg_max(strftime(day, '%d/%m/%Y'), day) FROM orders
"""

from collections.abc import Iterator
from dataclasses import dataclass

from sqlglot import exp

from addm_pipeline.gate.probes import Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import COMPARISONS, unaliased
from addm_pipeline.sql.text_keys import TextKey, text_key
from addm_pipeline.sql.wording import says

KIND = Kind(
    "text_order",
    dimension="structural.types",
    nature="error",
    finds="Text that holds numbers, versions, dates or the names of months, in a top-N, a window's order, `min`, "
    "`max` or a comparison. Where it only sets the order of the rows shown, it is disclosed.",
    offers="The result in the order of what the text means.",
    spares='Codes with leading zeros, dates written year first, and a question that says "alphabetical".',
)


@dataclass(frozen=True)
class Site:
    text: exp.Expr
    key: TextKey
    edits: list[tuple[exp.Expr, exp.Expr]]  # nodes, and what takes their place
    only_sorts: bool = False


def suspect(query: Query) -> Iterator[Suspicion]:
    sites = [*_in_orders(query), *_in_extremes(query), *_in_comparisons(query)]
    sites = [site for site in sites if query.trails(site.text)]
    if not sites or says(query.question, "ordering.alphabetical"):
        return
    deciding = [site for site in sites if not site.only_sorts]
    if deciding:
        yield _suspicion(query, deciding[0], sites)
    if len(deciding) < len(sites):
        yield _suspicion(query, next(site for site in sites if site.only_sorts), sites)


def _suspicion(query: Query, first: Site, sites: list[Site]) -> Suspicion:
    draft, text, meaning = Draft(query), query.quote(first.text), first.key.meaning
    for site in sites:
        for node, replacement in site.edits:
            draft.replace(node, "$key", key=replacement)
    return Suspicion(
        kind=KIND,
        target=query.trails(first.text)[0].column.target,
        problem=f"{text} is text, so its {meaning} are compared character by character.",
        rewrites=[Rewrite("by_meaning", f"As {meaning}", draft, is_repair=True, compares_order=first.only_sorts)],
        assumption=f"{text} is in alphabetical order.",
        question=f"Should {text} be compared as {meaning}?",
        fix="Convert the text before it is compared, or compare the value that it was made from.",
        at=first.text,
        only_disclose=first.only_sorts,
    )


def _in_orders(query: Query) -> Iterator[Site]:
    for ranking in query.rankings:
        if key := text_key(query, ranking.key):
            text = unaliased(ranking.key)
            yield Site(text, key, [(ranking.key, key.of(text))], only_sorts=not ranking.picks_rows)


def _in_extremes(query: Query) -> Iterator[Site]:
    for extreme in query.aggregates:
        text = extreme.argument
        if extreme.family != "extreme" or not text or not (key := text_key(query, text)):
            continue
        if extreme.function.startswith("arg_"):
            yield Site(text, key, [(text, key.of(text))])
        else:
            by_key = extreme.like(f"arg_{extreme.function}($text, $key)", text=text, key=key.of(text))
            yield Site(text, key, [(extreme.whole, by_key)])


def _in_comparisons(query: Query) -> Iterator[Site]:
    for test in query.live_nodes:
        sides = list(test.iter_expressions()) if isinstance(test, COMPARISONS) else []
        texts = [side for side in sides if not side.is_string]
        keys = [text_key(query, text) for text in texts]
        if not keys or not (key := keys[0]) or any(other != key for other in keys):
            continue
        edits = [(side, key.of_constant(side) if side.is_string else key.of(side)) for side in sides]
        if all(replacement for _, replacement in edits):
            yield Site(texts[0], key, [(side, replacement) for side, replacement in edits if replacement])
