"""Following lineage, and exporting the warehouse."""

from pathlib import Path
from typing import Annotated

import typer

from addm_pipeline.cli.common import JsonFlag, print_json, root_of, say
from addm_pipeline.common.errors import AddmError
from addm_pipeline.common.text import counted

app = typer.Typer()


@app.command()
def lineage(
    context: typer.Context,
    node: Annotated[str, typer.Argument(help="Such as table:orders, column:orders.amount or execution:ID.")],
    upstream: Annotated[bool, typer.Option("--upstream", help="Only what it was made from.")] = False,
    downstream: Annotated[bool, typer.Option("--downstream", help="Only what was made from it.")] = False,
    mermaid: Annotated[bool, typer.Option("--mermaid", help="Print a Mermaid flowchart.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Show what a node was made from, and what was made from it."""
    from addm_pipeline.lineage.tree import Direction, as_mermaid, as_text, trace
    from addm_pipeline.store.layout import Layout
    from addm_pipeline.store.publish import current_generation

    generation = current_generation(Layout(root_of(context)))
    wanted: dict[Direction, bool] = {"upstream": upstream or not downstream, "downstream": downstream or not upstream}
    trees = {direction: trace(generation, node, direction) for direction in wanted if wanted[direction]}
    if as_json:
        print_json(trees)
    elif mermaid:
        say(as_mermaid(trees))
    else:
        shown = {direction: tree for direction, tree in trees.items() if tree.links} or trees
        say("\n\n".join(f"{direction.capitalize()} of {as_text(tree)}" for direction, tree in shown.items()))


@app.command()
def export(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="The DuckDB file to write.", dir_okay=False)],
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Write the whole warehouse as one self-contained DuckDB file."""
    from addm_pipeline.store import export
    from addm_pipeline.store.layout import Layout
    from addm_pipeline.store.publish import current_generation

    if file.exists() and not force:
        raise AddmError(f"{file} exists. Add --force to replace it.")
    generation = current_generation(Layout(root_of(context)))
    export.export(generation, file)
    if as_json:
        print_json({"path": file.resolve(), "generation": generation.number, "tables": len(generation.tables)})
    else:
        say(f"Wrote {counted(len(generation.tables), 'table')} of generation {generation.number} to {file}.")
