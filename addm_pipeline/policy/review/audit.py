"""`addm policy audit`: one entity's case as a page that loads nothing and runs nothing."""

import base64
import hashlib
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from addm_pipeline.common.sql import literal
from addm_pipeline.common.text import counted, printable
from addm_pipeline.policy.evidence.overrides import Override, read_overrides, with_status
from addm_pipeline.policy.explain import explain
from addm_pipeline.policy.explain.items import texts_of
from addm_pipeline.policy.explain.text import caveats, minute
from addm_pipeline.policy.history.changes import CAUSES
from addm_pipeline.policy.language.fields import number
from addm_pipeline.policy.verdicts.build import PolicyVerdicts, verdicts_under
from addm_pipeline.store.duck import connect
from addm_pipeline.store.generation import Generation
from addm_pipeline.store.journal import Journal

TEMPLATES = Path(__file__).parent / "templates"
MOST_ITEMS, TEXT_WIDTH = 1000, 2000


def audit_page(generation: Generation, policy: str, entity: str) -> tuple[str, str]:
    """The entity's id, and its page."""
    entry, case = verdicts_under(generation, policy), explain(generation, policy, entity, MOST_ITEMS)
    inputs, is_own = entry.inputs(generation), f"entity_id = {literal(case.entity_id)}"
    with connect() as connection:
        texts = texts_of(connection, inputs, [item.item_id for item in case.items], TEXT_WIDTH)
        names = connection.execute(f"SELECT label FROM {inputs.evidence.names} WHERE {is_own} ORDER BY 1").fetchall()
        item_ids = {
            item_id
            for (item_id,) in connection.execute(
                f"SELECT item_id FROM {inputs.evidence.rows} WHERE {is_own}"
            ).fetchall()
        }
    style = (TEMPLATES / "audit.css").read_text(encoding="utf-8")
    style_hash = base64.b64encode(hashlib.sha256(style.encode()).digest()).decode()
    page = (
        _environment()
        .get_template("audit.html")
        .render(
            case=case,
            name=names[0][0] if names else case.entity_id,
            resolved=entry.policy,
            nouns=entry.policy.policy.nouns,
            terms=entry.policy.terms,
            caveats=list(caveats(case, entry.policy.policy.nouns)),
            texts=texts,
            overrides=_overrides(generation, entry, item_ids),
            prompt=generation.manifest("rendered_prompts").entries.get(entry.policy.id, {}).get("prompt"),
            causes=CAUSES,
            style=style,
            security_policy=f"default-src 'none'; style-src 'sha256-{style_hash}'; base-uri 'none'; form-action 'none'",
            now=datetime.now(UTC),
        )
    )
    return case.entity_id, page


def _overrides(generation: Generation, entry: PolicyVerdicts, item_ids: set[str]) -> list[tuple[Override, str]]:
    """Withdrawn ones too. One that came after the last refresh is not behind this verdict, and says so."""
    with closing(Journal(generation.layout.journal)) as journal:
        log = [own for own in read_overrides(journal, entry.policy.topic) if own.item_id in item_ids]
    applied = [own for own in log if own.seq <= entry.last_override]
    return [*((own, "awaits a refresh") for own in reversed(log[len(applied) :])), *with_status(applied)]


def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,  # markup is a subclass
    )
    environment.filters.update(counted=counted, number=number, minute=minute)
    return environment
