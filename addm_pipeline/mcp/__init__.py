"""The gate and the warehouse's context as MCP tools, for a user's own agent."""
