"""A tool call as one bare request, which can carry what the SDK's client would refuse to send."""

import json

HEADERS = {"Accept": "application/json, text/event-stream", "Content-Type": "application/json"}


def message(tool, arguments):
    params = {"name": tool, "arguments": arguments}
    return json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params})


async def ask(http, link, tool, /, **arguments):
    """Whether the call failed, and its text."""
    reply = await http.post(link, content=message(tool, arguments), headers=HEADERS)
    if reply.status_code == 400:  # not JSON that the protocol takes
        return True, reply.json()["error"]["message"]
    result = reply.json()["result"]
    return result["isError"], result["content"][0]["text"]
