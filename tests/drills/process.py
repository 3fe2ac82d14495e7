"""Getting at a server that a drill has started."""

import resource
from pathlib import Path

import pytest


async def newcomer(server):
    async with server.visitor() as browser:
        return await browser.pair()


def limit(server, kind, most):
    """Binds that one process, so that the machine itself never runs short."""
    if not hasattr(resource, "prlimit"):
        pytest.skip("limits on a running process need Linux")
    resource.prlimit(server.pid, kind, (most, resource.RLIM_INFINITY))


def allow_memory(server, more_bytes):
    """Cap the server at what it has now, and so much more."""
    limit(server, resource.RLIMIT_DATA, resource.RLIM_INFINITY)
    status = Path(f"/proc/{server.pid}/status").read_text()
    limit(server, resource.RLIMIT_DATA, (int(status.partition("VmData:")[2].split()[0]) << 10) + more_bytes)
