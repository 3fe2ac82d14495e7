"""The chat's way in: from a link to its person, and the MCP server behind it."""
