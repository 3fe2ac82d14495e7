"""Serve an ASGI app on a loopback port for the length of a test."""

import asyncio
import socket
from contextlib import asynccontextmanager, closing, nullcontext, suppress
from urllib.parse import urlsplit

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


@asynccontextmanager
async def relayed(url):
    """Yield `url` by way of a relay, and a function that makes it forget its connections without telling the client.

    That is how a machine that has restarted behaves: the client learns of it only when it next sends something.
    """
    port, open_now, forgotten = urlsplit(url).port, set(), set()

    async def pump(reader, writer):
        with closing(writer), suppress(ConnectionError):
            while (data := await reader.read(1 << 16)) and reader not in forgotten:
                writer.write(data)

    async def relay(from_client, to_client):
        open_now.add(from_client)
        from_server, to_server = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(pump(from_client, to_server), pump(from_server, to_client))

    sock = listening_socket()
    with closing(await asyncio.start_server(relay, sock=sock)):
        yield url.replace(f":{port}", f":{sock.getsockname()[1]}"), lambda: forgotten.update(open_now)
