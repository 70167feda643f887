"""This package's part of the pipeline."""

from addm_pipeline.policy.compiling import build_libraries, build_policies, build_prompts
from addm_pipeline.policy.evidence.judgments import build_judgments
from addm_pipeline.policy.evidence.overrides import OVERRIDE
from addm_pipeline.policy.history.build import build_history
from addm_pipeline.policy.judging.votes import JOURNAL_KINDS
from addm_pipeline.policy.language.files import POLICIES, yaml_files
from addm_pipeline.policy.language.libraries import library_files
from addm_pipeline.policy.prompts.templating import template_files
from addm_pipeline.policy.verdicts.build import build_verdicts
from addm_pipeline.store.stage import Check, Stage

GROUP = "policies"

STAGES = (
    Stage(
        name="term_libraries",
        group=GROUP,
        description="One row per value of each term that policies can refer to.",
        build=build_libraries,
        check=Check("valid_libraries", "Every term library and operator file can be read."),
        files=lambda root, _: list(library_files(root).values()),
    ),
    Stage(
        name="resolved_policies",
        group=GROUP,
        description="One row per policy, with its parents applied, its terms looked up and its rules linted.",
        build=build_policies,
        deps=("term_libraries",),
        check=Check("valid_policies", "Every policy loads, and lint finds nothing in it."),
        files=lambda root, _: list(yaml_files(root, POLICIES).values()),
        column_lineage={"executable": ("term_libraries.term", "term_libraries.value_id")},
    ),
    Stage(
        name="rendered_prompts",
        group=GROUP,
        description="One row per policy, with its rules as a prompt in natural language.",
        build=build_prompts,
        deps=("term_libraries", "resolved_policies"),
        check=Check("valid_templates", "The project's own templates render."),
        files=lambda root, _: list(template_files(root).values()),
        column_lineage={
            "policy_id": ("resolved_policies.policy_id",),
            "prompt": ("resolved_policies.resolved", "term_libraries.label", "term_libraries.description"),
        },
    ),
    Stage(
        name="judgments",
        group=GROUP,
        description="One row per item and term, with the value that its judges' weighted vote gave.",
        build=build_judgments,
        deps=("source_tables", "term_libraries", "resolved_policies"),
        check=Check("usable_evidence", "The evidence tables are found, and no vote is quarantined."),
        settings=("evidence", "model", "judging"),
        journal=(*JOURNAL_KINDS, OVERRIDE),
        uses_model=True,
        column_lineage={"topic": ("resolved_policies.topic",), "value": ("term_libraries.value_id",)},
    ),
    Stage(
        name="verdicts",
        group=GROUP,
        description="One row per entity and executable policy, with its verdict, score, status and trace.",
        build=build_verdicts,
        deps=("source_tables", "resolved_policies", "judgments"),
        check=Check(
            "rules_applied", "The evidence has the dates, values and entity columns that the policies ask for."
        ),
        settings=("evidence",),
        journal=(OVERRIDE,),
        column_lineage={
            "policy_id": ("resolved_policies.policy_id",),
            "verdict": ("resolved_policies.resolved", "judgments.value"),
            "score": ("resolved_policies.resolved", "judgments.value"),
            "fragile": ("judgments.runners_up",),
        },
    ),
    Stage(
        name="verdict_history",
        group=GROUP,
        description="One row per change of an entity's verdict, with its cause and the policy's hash.",
        build=build_history,
        deps=("source_tables", "term_libraries", "verdicts"),
        column_lineage={"after": ("verdicts.verdict",), "score": ("verdicts.score",), "trace": ("verdicts.trace",)},
    ),
)
