"""The state of the warehouse as one HTML page."""

from pathlib import Path
from typing import Annotated

import typer

from addm_pipeline.cli.common import JsonFlag, print_json, root_of, say
from addm_pipeline.common.errors import AddmError

app = typer.Typer()


@app.command()
def report(
    context: typer.Context,
    output: Annotated[
        Path | None, typer.Option(help="The file to write. Default: report.html in the project.", dir_okay=False)
    ] = None,
    as_json: JsonFlag = False,
    verdicts: Annotated[int, typer.Option(help="How many verdicts open to their evidence.", min=0)] = 5000,
) -> None:
    """Write one self-contained HTML page: what to fix first, scores, recent queries, verdicts and warnings."""
    from addm_pipeline.report.page import render
    from addm_pipeline.store.layout import Layout, write_atomically
    from addm_pipeline.store.publish import current_generation

    root = root_of(context)
    path = (output or root / "report.html").resolve()
    if path.exists() and path.suffix.lower() not in (".html", ".htm"):
        raise AddmError(f"{path} exists and is not an HTML file. Give --output a name that ends in .html.")
    generation = current_generation(Layout(root))
    page = render(generation, verdicts).encode(errors="replace")
    try:
        write_atomically(path, page)
    except OSError as error:
        raise AddmError(f"{path} cannot be written: {error.strerror}. Give --output another place.") from None
    if as_json:
        print_json({"path": path, "generation": generation.number})
    else:
        say(f"Wrote {path}. Open it in a browser.")
