"""Another person, who calls from a process of their own so that only the server can hold them up.

Usage: bystander.py LINK. It prints the seconds of its idle calls, then calls until its input ends, and prints those.
"""

import asyncio
import json
import select
import sys
import time
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from http.client import HTTPConnection
from statistics import median, quantiles
from urllib.parse import urlsplit

_IDLE_CALLS, _PAUSE_S = 100, 0.01
_HEADERS = {"Accept": "application/json", "Content-Type": "application/json", "MCP-Protocol-Version": "2025-11-25"}
_CALL = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "get_athlete"}})


@dataclass
class Waits:
    idle_s: float
    took_s: list[float] = field(default_factory=list)

    @property
    def slowest(self):
        return max(self.took_s) / self.idle_s

    @property
    def p99(self):
        return quantiles(self.took_s, n=100, method="inclusive")[-1] / self.idle_s

    def __str__(self):
        return f"{max(self.took_s) * 1000:.0f} / {self.idle_s * 1000:.1f} ms"


@asynccontextmanager
async def standing_by(link):
    """Yields their `Waits`, which are complete afterwards."""
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(sys.executable, __file__, link, stdin=pipe, stdout=pipe)
    try:
        waits = Waits(median(json.loads(await process.stdout.readline())))
        yield waits
    finally:
        printed, _ = await process.communicate(b"")
    assert process.returncode == 0, "a call of the bystander failed"
    waits.took_s = json.loads(printed)


def _call(connection, path):
    began = time.perf_counter()
    connection.request("POST", path, _CALL, _HEADERS)
    answer = connection.getresponse().read()
    took = time.perf_counter() - began
    assert not json.loads(answer)["result"].get("isError"), answer
    return took


def _main(link):
    connection = HTTPConnection(link.netloc, timeout=300)
    sys.stdout.write(json.dumps([_call(connection, link.path) for _ in range(_IDLE_CALLS)]) + "\n")
    sys.stdout.flush()
    took = [_call(connection, link.path)]
    while not select.select([sys.stdin], [], [], _PAUSE_S)[0]:
        took.append(_call(connection, link.path))
    json.dump(took, sys.stdout)


if __name__ == "__main__":
    _main(urlsplit(sys.argv[1]))
