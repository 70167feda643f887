"""The commands for policy authors."""

import re
from pathlib import Path
from typing import Annotated, Literal

import typer

from addm_pipeline.cli.common import EXIT_ERROR, JsonFlag, print_json, root_of, say
from addm_pipeline.common.text import counted

app = typer.Typer()

POLICY_HELP = "A policy's id, alias or file."


@app.command()
def render(
    context: typer.Context,
    policy: Annotated[str | None, typer.Option(help=POLICY_HELP)] = None,
    topic: Annotated[str | None, typer.Option(help="A topic, or its folder under policies/.")] = None,
    all_variants: Annotated[bool, typer.Option("--all-variants", help="Render each policy of the topic.")] = False,
    output: Annotated[Path | None, typer.Option(help="The file to write; with --topic, the folder.")] = None,
    answer_format: Annotated[
        bool, typer.Option("--answer-format", help="Add the form of reply that `policy score` asks a model for.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Print a policy as a prompt in natural language."""
    from addm_pipeline.policy.workbench import Workbench

    if bool(policy) == bool(topic) or bool(topic) != all_variants:
        raise typer.BadParameter("Give --policy, or --topic with --all-variants.")
    bench = Workbench(root_of(context), [policy] if policy else [])
    policies = [bench.find(policy)] if policy else bench.variants(topic or "")
    prompts = {resolved.id: bench.prompt(resolved) for resolved in policies}
    if answer_format:
        from addm_pipeline.policy.judging.asking import verdict_prompt

        prompts = {own.id: verdict_prompt(own, prompts[own.id]).instructions + "\n" for own in policies}
    for message in dict.fromkeys(issue.message for issue in bench.loaded.issues if issue.policy_id in prompts):
        say(f"Warning: {message}", style="yellow", stderr=True)
    for policy_id, prompt in prompts.items():
        if output:
            path = output if policy else output / (re.sub(r"[^\w-]", "_", policy_id) + "_prompt.txt")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(prompt, encoding="utf-8")
            say(f"Wrote {path}", stderr=True)
        elif not as_json:
            say(prompt.rstrip("\n") if policy else f"==> {policy_id} <==\n{prompt}")
    if as_json:
        print_json({"prompts": [{"policy_id": policy_id, "prompt": prompt} for policy_id, prompt in prompts.items()]})


@app.command()
def lint(
    context: typer.Context,
    policies: Annotated[list[str] | None, typer.Argument(help="Ids, aliases, files or topics; all by default.")] = None,
    strict: Annotated[bool, typer.Option("--strict", help="Exit 1 on warnings too.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Find faults in the policies and libraries, and run each policy's examples. Exits 1 on an error."""
    from addm_pipeline.policy.workbench import Workbench

    bench = Workbench(root_of(context), policies or [])
    chosen = bench.loaded.policies
    if policies:
        chosen = {resolved.id: resolved for name in policies for resolved in bench.select(name)}
    issues = [issue for issue in bench.issues() if not policies or issue.policy_id in chosen]
    errors = sum(issue.severity == "error" for issue in issues)
    flagged = {issue.policy_id for issue in issues if issue.severity == "error"}
    prompt_only = {
        key: own.why_not_executable for key, own in chosen.items() if not own.executable and key not in flagged
    }
    examples = sum(len(resolved.policy.examples) for resolved in chosen.values() if resolved.executable)
    if as_json:
        print_json({"policies": len(chosen), "examples": examples, "issues": issues, "prompt_only": prompt_only})
    else:
        for issue in issues:
            subject = " in ".join(filter(None, [issue.code, issue.policy_id]))
            say(f"{issue.severity}: {issue.message} [{subject}]", "red" if issue.severity == "error" else "yellow")
        for policy_id, reason in prompt_only.items():
            say(f"note: {policy_id} is prompt-only. {reason}")
        checked = f"{counted(len(chosen), 'policy', 'policies')} and {counted(examples, 'example')}"
        say(f"Checked {checked}: {counted(errors, 'error')}, {counted(len(issues) - errors, 'warning')}.")
    if errors or (strict and issues):
        raise typer.Exit(EXIT_ERROR)


@app.command()
def explain(
    context: typer.Context,
    policy: Annotated[str, typer.Argument(help="A policy's id or alias.")],
    entity: Annotated[str, typer.Argument(help="An entity's id or name.")],
    limit: Annotated[int, typer.Option(min=0, help="The most items to list.")] = 50,
    at: Annotated[
        str | None, typer.Option(metavar="WHEN", help="The verdict that it had at this revision, date or time (UTC).")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Show why an entity has its verdict: the rule, the items that counted, and what would flip it."""
    from addm_pipeline.policy.explain import explain
    from addm_pipeline.policy.history.changes import read_when
    from addm_pipeline.store.layout import Layout
    from addm_pipeline.store.publish import current_generation

    generation = current_generation(Layout(root_of(context)))
    explanation = explain(generation, policy, entity, limit, at=read_when(at) if at else None)
    if as_json:
        print_json(explanation)
    else:
        say(explanation.text)


@app.command()
def diff(
    context: typer.Context,
    a: Annotated[str, typer.Argument(help=POLICY_HELP)],
    b: Annotated[str, typer.Argument(help=POLICY_HELP)],
    limit: Annotated[int, typer.Option(min=0, help="The most entities to list; --json gives all.")] = 50,
    as_json: JsonFlag = False,
) -> None:
    """Compare two policies: their rules, prompts and verdicts, and a smallest case on which they disagree."""
    from addm_pipeline.policy.diff.comparing import diff
    from addm_pipeline.policy.diff.result import as_text

    difference = diff(root_of(context), a, b)
    if as_json:
        print_json(difference)
    else:
        say(as_text(difference, limit))


@app.command()
def schema(
    kind: Annotated[Literal["policy", "terms", "operators"], typer.Argument(help="The kind of file.")] = "policy",
) -> None:
    """Print the JSON Schema of a policy, term or operator file, for your editor."""
    from addm_pipeline.policy.language.schemas import json_schema

    print(json_schema(kind), end="")
