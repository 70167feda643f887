"""Questions in words: retrieval, ask, chat and the MCP server."""
