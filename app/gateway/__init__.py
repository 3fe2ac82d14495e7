"""The chat's door: from a link to its person, and the MCP server behind it."""
