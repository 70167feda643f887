"""Making a project, refreshing it, and running Dagster."""

import os
import shlex
import signal
import socket
import subprocess
import sys
import time
import webbrowser
from pathlib import Path
from typing import Annotated

import typer
from rich.text import Text

from addm_pipeline.cli.common import EXIT_ERROR, JsonFlag, console, print_json, print_table, root_of, say
from addm_pipeline.common.errors import AddmError
from addm_pipeline.common.text import counted, one_line
from addm_pipeline.store.refresh import RefreshResult

app = typer.Typer()
LOOPBACK = "127.0.0.1"
MOST_WARNINGS = 5


@app.command()
def init(
    context: typer.Context,
    folder: Annotated[Path, typer.Argument(help="Where to make it. Files already there are kept.")] = Path(),
    sample: Annotated[bool, typer.Option("--sample", help="Add the made-up sample data.")] = False,
    bare: Annotated[bool, typer.Option("--bare", help="Leave out the starter policies.")] = False,
    example: Annotated[
        str | None, typer.Option(metavar="NAME", help="Make a whole example project: sellers, strikes or cold_chain.")
    ] = None,
) -> None:
    """Make a project, with the starter policies."""
    from addm_pipeline.scaffold import make_project

    if example and (sample or bare):
        raise typer.BadParameter("An example has its own data and policies, so it takes no --sample or --bare.")
    root = root_of(context) / folder
    say(f"Wrote {counted(make_project(root, sample, bare, example), 'file')} in {root}.")
    first = "Next, run" if sample or example else f"Next, put your files in {folder / 'data'} and run"
    say(f"{first}: addm -C {shlex.quote(str(folder if root_of(context) == Path.cwd() else root))} refresh")


@app.command()
def refresh(context: typer.Context, as_json: JsonFlag = False) -> None:
    """Rebuild what has changed, and publish the warehouse."""
    with console(stderr=True).status("starting") as status:
        from addm_pipeline.definitions import refresh_project

        result = refresh_project(root_of(context), lambda step: status.update(Text(one_line(step))))
    if as_json:
        print_json(result)
    else:
        _print_summary(result)
    if result.errors:
        raise typer.Exit(EXIT_ERROR)


def _print_summary(result: RefreshResult) -> None:
    if changed := [(asset.name, asset.summary) for asset in result.assets if asset.changed]:
        print_table(["Updated", "Holds"], changed)
        say()
    for warning in result.warnings[:MOST_WARNINGS]:
        say(f"Warning: {warning}", style="yellow")
    if len(result.warnings) > MOST_WARNINGS:
        say(f"{counted(len(result.warnings) - MOST_WARNINGS, 'more warning')}: see `addm report`.", style="yellow")
    for error in result.errors:
        say(f"Error: {error}", style="red", stderr=True)
    outcome = "Published" if result.published else "Nothing has changed since"
    say(f"{outcome} generation {result.generation} of warehouse/warehouse.duckdb.")


@app.command()
def ui(
    context: typer.Context,
    port: Annotated[int, typer.Option(help="The port, on loopback.", min=1, max=65535)] = 3000,
) -> None:
    """Start the Dagster UI, with the sensors and the schedule running."""
    from addm_pipeline.definitions import build_definitions
    from addm_pipeline.resources.instance import prepare_home
    from addm_pipeline.scaffold import workspace_files
    from addm_pipeline.store.layout import Layout

    root = root_of(context)
    build_definitions(root)  # a fault in the settings is reported here, not in a browser
    if _is_listening(port):
        raise AddmError(f"Port {port} is in use. Choose another with --port.")
    home = prepare_home(Layout(root))
    for name, text in workspace_files(levels_up=len(home.relative_to(root).parts)).items():
        (home / name).write_text(text)
    command = [sys.executable, "-m", "dagster", "dev", "-h", LOOPBACK, "-p", str(port), "--log-level", "warning"]
    environment = {"DAGSTER_HOME": str(home), "DAGSTER_DISABLE_TELEMETRY": "1", "PYTHONWARNINGS": "ignore"}
    # A background job ignores Ctrl+C. Dagster would inherit that, and then ignore the signal to stop as well.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # In a session of its own, Dagster gets one signal to stop and winds down its daemon and runs in order.
    dagster = subprocess.Popen(command, cwd=home, env=os.environ | environment, start_new_session=True)
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: dagster.terminate())
    while dagster.poll() is None and not _is_listening(port):
        time.sleep(0.2)
    if dagster.poll() is None:
        url = f"http://{LOOPBACK}:{port}"
        say(f"Dagster is at {url}. Press Ctrl+C to stop it.")
        if sys.stdout.isatty():
            webbrowser.open(f"{url}/asset-groups")
    raise typer.Exit(EXIT_ERROR if dagster.wait() else 0)


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0


@app.command()
def worker(
    context: typer.Context,
    concurrency: Annotated[int, typer.Option(help="Steps to run at once.", min=1)] = 1,
) -> None:
    """Run a Celery worker, for a project whose executor is celery."""
    from addm_pipeline.config.settings import load_settings
    from addm_pipeline.resources.workers import worker_app

    options = [f"--concurrency={concurrency}", f"--hostname=addm-{os.getpid()}@%h", "--loglevel=warning"]
    worker_app(load_settings(root_of(context)).execution).worker_main(["worker", *options])
