"""Serve an ASGI app on a loopback port for the length of a test."""

import asyncio
import socket
from contextlib import asynccontextmanager, nullcontext

import uvicorn


def listening_socket():
    sock = socket.create_server(("127.0.0.1", 0), backlog=512)
    sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return sock


def address_of(sock):
    return f"http://127.0.0.1:{sock.getsockname()[1]}"


class _Server(uvicorn.Server):
    """Leaves signals to pytest, and stops at once instead of at its next tick."""

    def __init__(self, config):
        super().__init__(config)
        self.up, self.done = asyncio.Event(), asyncio.Event()

    def capture_signals(self):
        return nullcontext()

    async def main_loop(self):
        self.up.set()
        await self.done.wait()


@asynccontextmanager
async def serving(app, sock=None):
    """Yield the app's address. It runs on the test's own event loop, so blocking clients need a thread."""
    sock = sock or listening_socket()
    address = address_of(sock)
    server = _Server(uvicorn.Config(app, log_config=None, access_log=False, ws="none", timeout_graceful_shutdown=1))
    task = asyncio.create_task(server.serve([sock]))
    async with asyncio.timeout(30):
        await server.up.wait()
    try:
        yield address
    finally:
        server.done.set()
        await task
