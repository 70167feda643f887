"""Serving the project to a user's own agent."""

import typer

from addm_pipeline.cli.common import root_of

app = typer.Typer()


@app.command()
def mcp(context: typer.Context) -> None:
    """Serve gated queries and the warehouse's context to an agent, over MCP on standard input and output."""
    from addm_pipeline.mcp.permissions import AgentGate
    from addm_pipeline.mcp.server import build_server

    with AgentGate(root_of(context)) as gate:
        build_server(gate).run("stdio")
