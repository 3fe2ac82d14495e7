"""The baseline: the SDK alone, with as many trivial tools as Spotter has. Usage: bare.py PORT TOOLS"""

import sys

import uvicorn
from mcp.server.mcpserver import MCPServer


async def trivial() -> str:
    return "ok"


if __name__ == "__main__":
    server = MCPServer("bare", subscriptions=False, log_level=None)
    for number in range(int(sys.argv[2])):
        server.add_tool(trivial, name=f"tool_{number}", structured_output=False)
    app = server.streamable_http_app(stateless_http=True, json_response=True)
    uvicorn.run(app, port=int(sys.argv[1]), log_level="warning")
