"""Every tool, by name."""

from app.gateway.tools.reads import READS
from app.gateway.tools.writes import WRITES

TOOLS = {tool.name: tool for tool in (*READS, *WRITES)}
