"""The real `spotter serve`, forked from a process that has done its imports, since fifty cold starts take minutes."""

import asyncio
import multiprocessing
import os
from contextlib import asynccontextmanager

import app.main  # noqa: F401
from app.cli import cli
from app.records.exercises import built_in_catalogue
from tests.end_to_end.server import Server

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["pytest", __name__])
built_in_catalogue()


class _Process(_FORKS.Process):
    @property
    def returncode(self):
        return self.exitcode

    async def wait(self):
        await asyncio.to_thread(self.join)


class _Forked(Server):
    async def _spawn(self, *arguments, **_):
        process = _Process(target=_run, args=(arguments, self.settings, self.folder, self.log))
        process.start()
        return process


def _run(arguments, settings, folder, log):
    os.environ.update({f"SPOTTER_{name.upper()}": str(given) for name, given in settings.items()})
    os.chdir(folder)
    with log.open("ab") as printed:
        for stream in (1, 2):
            os.dup2(printed.fileno(), stream)
    cli(list(arguments))


@asynccontextmanager
async def forked_server(folder, **settings):
    """Without any provider."""
    server = _Forked(folder, {"providers": "opengym"} | settings)
    try:
        await server.start()
        yield server
    finally:
        await server.stop()
