"""`addm policy judge` and `addm policy score`: the commands that call a model about policies."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from addm_pipeline.cli.common import EXIT_ERROR, JsonFlag, console, print_json, print_table, root_of, say
from addm_pipeline.common.text import counted, listed

if TYPE_CHECKING:
    from addm_pipeline.config.settings import Settings
    from addm_pipeline.policy.judging.agreement import JudgePair
    from addm_pipeline.policy.judging.benchmark import Benchmark
    from addm_pipeline.policy.judging.score import ScoreReport
    from addm_pipeline.policy.judging.spending import Budget, Spent
    from addm_pipeline.store.generation import Generation

app = typer.Typer()

FAILURES_SHOWN, PAIRS_SHOWN, MISTAKES_SHOWN = 5, 40, 20

DryRun = Annotated[bool, typer.Option("--dry-run", help="Count the calls and tokens, and send nothing.")]
MaxCalls = Annotated[int | None, typer.Option(min=0, help="The most calls to make; judging.max_calls by default.")]


@app.command()
def judge(
    context: typer.Context,
    topic: Annotated[
        list[str] | None, typer.Option(help="Repeat for several. By default judging.topics, or those already begun.")
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="Include reviews that the judgments table covers.")] = False,
    max_calls: MaxCalls = None,
    dry_run: DryRun = False,
    as_json: JsonFlag = False,
) -> None:
    """Have a model label the reviews that have no judgments. An interrupted run resumes where it stopped."""
    from addm_pipeline.policy.judging import backlog

    generation, settings = _open(context)
    with _budget(settings, max_calls, dry_run) as budget:
        report = backlog.judge(generation, settings, topic or [], not everything, budget)
    if as_json:
        print_json(report)
    elif not report.calls.needed:
        say(f"Nothing is left to judge in {listed(report.topics)}.")
    else:
        say(f"Judging {listed(report.topics)}.")
        _print_calls(report.calls)
        if report.calls.answered:
            say("Run `addm refresh` to update the verdicts.")
    if report.calls.failed:
        raise typer.Exit(EXIT_ERROR)


@app.command()
def score(
    context: typer.Context,
    policy: Annotated[str | None, typer.Argument(help="A policy's id or alias, or a topic.")] = None,
    everything: Annotated[bool, typer.Option("--all", help="Score every policy.")] = False,
    predictions: Annotated[Path | None, typer.Option(help="Score this file's verdicts, and call no model.")] = None,
    gold: Annotated[Path | None, typer.Option(help="A file of right verdicts; by default the computed ones.")] = None,
    computed: Annotated[bool, typer.Option("--computed", help="Score the computed verdicts against --gold.")] = False,
    judges: Annotated[bool, typer.Option("--judges", help="Only compare the judges, term by term.")] = False,
    max_calls: MaxCalls = None,
    dry_run: DryRun = False,
    as_json: JsonFlag = False,
) -> None:
    """Measure how well a model, given the prompt and the reviews, reaches the right verdicts."""
    from addm_pipeline.policy.judging.benchmark import score_each, within_one_budget
    from addm_pipeline.policy.judging.score import Scorer, ScoreReport
    from addm_pipeline.policy.language.resolved import ResolvedPolicy, select_policies

    if bool(policy) == everything:
        raise typer.BadParameter("Give a policy, a topic or --all.")
    if bool(predictions) + computed + judges > 1:
        raise typer.BadParameter("Give only one of --predictions, --computed and --judges.")
    if computed and not gold:
        raise typer.BadParameter("--computed needs --gold, the verdicts to compare with.")
    generation, settings = _open(context)
    chosen = select_policies(generation.entries("resolved_policies", ResolvedPolicy), policy)
    gold = gold and _located(gold, context)
    scorers = [Scorer(generation, settings, resolved, gold, is_one_of_many=len(chosen) > 1) for resolved in chosen]
    if judges:
        by_topic = {scorer.resolved.topic: scorer for scorer in scorers}
        pairs = [pair for scorer in by_topic.values() for pair in scorer.judges()]
        return print_json({"judges": pairs}) if as_json else _print_judges(pairs)
    with ExitStack() as stack:
        score_one: Callable[[Scorer], ScoreReport] = Scorer.score_computed
        if predictions:
            score_one = partial(Scorer.score_file, path=_located(predictions, context))
        elif not computed:
            score_one = within_one_budget(stack.enter_context(_budget(settings, max_calls, dry_run)))
        names_a_policy = bool(chosen) and policy in (chosen[0].id, *chosen[0].policy.aliases)
        result = score_one(scorers[0]) if names_a_policy else score_each(scorers, score_one)
    if as_json:
        return print_json(result)
    return _print_score(result) if isinstance(result, ScoreReport) else _print_benchmark(result)


def _open(context: typer.Context) -> tuple["Generation", "Settings"]:
    from addm_pipeline.config.settings import load_settings
    from addm_pipeline.store.layout import Layout
    from addm_pipeline.store.publish import current_generation

    root = root_of(context)
    return current_generation(Layout(root)), load_settings(root)


def _located(path: Path, context: typer.Context) -> Path:
    """A file that is not in the working folder may be in the project."""
    in_project = root_of(context) / path
    return in_project if not path.exists() and in_project.exists() else path


@contextmanager
def _budget(settings: "Settings", max_calls: int | None, dry_run: bool) -> Iterator["Budget"]:
    """With a progress bar, where there is a terminal to draw it on."""
    from rich.progress import MofNCompleteColumn, Progress

    from addm_pipeline.policy.judging.spending import Budget

    screen, judging = console(stderr=True), settings.judging
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=screen, transient=True, disable=not screen.is_terminal) as bar:
        task = bar.add_task("Calling the model", total=None)
        yield Budget(
            max_calls=judging.max_calls if max_calls is None else max_calls,
            concurrency=judging.concurrency,
            progress=lambda done, total: bar.update(task, completed=done, total=total),
            dry_run=dry_run,
        )


def _print_calls(calls: "Spent") -> None:
    tokens = f"{calls.usage.input_tokens:,} tokens in and {calls.usage.output_tokens:,} out"
    if calls.dry_run:
        say(f"Would make {counted(calls.planned, 'call')}, with about {tokens}.")
    elif calls.planned:
        say(f"{calls.answered:,} of {counted(calls.planned, 'call')} answered, with {tokens}.")
    for message, count in Counter(calls.failures).most_common(FAILURES_SHOWN):
        say(f"{count:,} failed: {message}", style="red")
    if calls.failed:
        say(f"Run the command again to retry the {counted(calls.failed, 'call')} that failed.")
    if beyond := calls.needed - calls.planned:
        say(f"The cap leaves {counted(beyond, 'call')} for later. To make them all, add --max-calls {calls.needed}.")


def _print_score(report: "ScoreReport") -> None:
    result = report.result
    if report.calls:
        _print_calls(report.calls)
    if not result.entities:
        return
    say(f"{report.policy_id}: {report.scored} against {report.against}\n", style="bold")
    say(f"Accuracy: {_figure(result.accuracy, '.1%')} ({result.correct:,} of {result.entities:,})")
    say(f"Ordinal average precision: {_figure(result.ordinal_average_precision, '.3f')}")
    if result.quotes:
        say(f"Valid quotes: {_figure(result.valid_quote_share, '.1%')} of {result.quotes:,}")
    gaps = {"no answer": report.without_answer, "no sure verdict to compare with": report.without_truth}
    if left_out := [f"{counted(count, 'entity', 'entities')} with {gap}" for gap, count in gaps.items() if count]:
        say(f"Left out: {listed(left_out)}")
    say()
    given = next(iter(result.confusion.values()))
    print_table(["Right \\ given", *given], [[right, *row.values()] for right, row in result.confusion.items()])
    _print_mistakes([report])
    if report.judges:
        say()
        _print_judges(report.judges)


def _print_benchmark(benchmark: "Benchmark") -> None:
    from addm_pipeline.policy.judging.spending import total_spent

    if calls := [report.calls for report in benchmark.policies if report.calls]:
        _print_calls(total_spent(calls))
    rows = []
    for report in benchmark.policies:
        if (result := report.result).entities:
            figures = [_figure(result.accuracy, ".1%"), _figure(result.ordinal_average_precision, ".3f")]
            rows.append(
                [report.policy_id, f"{result.correct:,} of {result.entities:,}", *figures, report.without_answer]
            )
    if rows:
        say(f"{benchmark.policies[0].scored} against {benchmark.policies[0].against}\n", style="bold")
        print_table(["Policy", "Right", "Accuracy", "Ordinal AP", "No answer"], rows)
        right = f"{benchmark.correct:,} of {benchmark.entities:,}"
        say(f"\nAccuracy over all: {_figure(benchmark.accuracy, '.1%')} ({right})")
        _print_mistakes(benchmark.policies)
    if benchmark.skipped:
        skipped = counted(len(benchmark.skipped), "policy", "policies")
        say(f"\nNot scored: {skipped} with nothing to compare. --json says why.")


def _print_mistakes(reports: list["ScoreReport"]) -> None:
    rows = []
    for report in reports:
        rows += [
            [report.policy_id, own.entity_id, own.right, own.given or "(no verdict)"] for own in report.result.wrong
        ]
    if rows:
        say()
        print_table(["Wrong under", "Entity", "Right", "Given"], rows[:MISTAKES_SHOWN])
    if len(rows) > MISTAKES_SHOWN:
        say(f"These are the first {MISTAKES_SHOWN}. --json has all {len(rows):,}.")


def _print_judges(pairs: list["JudgePair"]) -> None:
    if not pairs:
        return say("No review has two judges. Add some with judging.judges, or `addm policy judge --all`.")
    largest = sorted(pairs, key=lambda pair: -pair.items)[:PAIRS_SHOWN]
    rows = [
        [pair.term, *pair.judges, f"{pair.items:,}", f"{pair.agreement:.1%}", _figure(pair.kappa, ".2f")]
        for pair in sorted(largest, key=lambda pair: (pair.term, pair.judges))
    ]
    print_table(["Term", "Judge", "Other judge", "Items", "Agreement", "Kappa"], rows)
    if len(pairs) > PAIRS_SHOWN:
        say(f"These are the {PAIRS_SHOWN} pairs with the most items. --json has all {len(pairs):,}.")
    return None


def _figure(number: float | None, style: str) -> str:
    return "n/a" if number is None else format(number, style)
