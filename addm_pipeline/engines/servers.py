"""Which engine a URL is for. A third engine adds a line here."""

import os
from collections.abc import Sequence
from importlib import import_module

from addm_pipeline.catalog.sources import SourceTable
from addm_pipeline.config.behavior import Limits
from addm_pipeline.engines.errors import ServerError
from addm_pipeline.engines.server import Server

# By the URL's scheme: the package in `engines`, which is also the name of the extra.
ENGINES = {"postgresql": "postgres", "postgres": "postgres", "trino": "trino"}


def engine_name(variable: str) -> str:
    """Raises ServerError unless the variable holds the URL of an engine that we have."""
    url = os.environ.get(variable, "").strip()
    if not url:
        raise ServerError(f"The environment variable {variable} is not set. Put the server's URL in it.")
    scheme, has_scheme, _ = url.partition("://")
    if not has_scheme or scheme not in ENGINES:
        examples = "postgresql://user@host/database or trino://user@host:8080/catalog"
        raise ServerError(f"{variable} does not hold a URL like {examples}.")
    return ENGINES[scheme]


def open_server(variable: str, limits: Limits, readable: Sequence[SourceTable] = ()) -> Server:
    name = engine_name(variable)
    try:
        engine: type[Server] = import_module(f"addm_pipeline.engines.{name}").ENGINE
    except ImportError:
        raise ServerError(f"The server in {variable} needs the `{name}` extra of addm-pipeline.") from None
    if any(table.server and table.server.dialect != engine.dialect for table in readable):
        raise ServerError(f"{variable} named another kind of server at the last refresh. Run `addm refresh`.")
    return engine(variable, os.environ[variable].strip(), limits, readable)
