"""Real programs on loopback, started and ended by the test that needs them."""

import os
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path

from tests.loopback import listening_socket
from tests.needs import program


def free_port():
    with closing(listening_socket()) as sock:
        return sock.getsockname()[1]


def wait_until(ready, what):
    deadline = time.monotonic() + 60
    while not ready():
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def started(command, port, **options):
    options = {"stdout": subprocess.DEVNULL, "stderr": subprocess.STDOUT} | options
    with subprocess.Popen([str(each) for each in command], **options) as process:
        try:
            wait_until(lambda: listens(port), command[0])
            yield process
        finally:
            process.kill()


@contextmanager
def valkey(port=None):
    """Yields the process and its address."""
    port = port or free_port()
    with started(
        [program("valkey-server", "redis-server"), "--bind", "127.0.0.1", "--port", port, "--save", ""], port
    ) as it:
        yield it, f"redis://127.0.0.1:{port}"


@dataclass
class Postgres:
    new_database: Callable  # makes an empty one, and returns its address
    stop: Callable
    start: Callable


@contextmanager
def postgres():
    tools, port, names = Path(program("initdb")).resolve().parent, free_port(), count()
    user = {"user": "nobody", "extra_groups": []} if os.geteuid() == 0 else {}  # PostgreSQL refuses to run as root

    def run(tool, *arguments):
        subprocess.run([tools / tool, *arguments], check=True, stdout=subprocess.DEVNULL, cwd="/", **user)

    def new_database():
        name = f"spotter{next(names)}"
        run("createdb", "-h", "127.0.0.1", "-p", str(port), "-U", "spotter", name)
        return f"postgresql://spotter@127.0.0.1:{port}/{name}"

    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o777)
        data = f"{folder}/data"
        run("initdb", "-D", data, "-U", "spotter", "-A", "trust", "--no-sync", "-E", "UTF8", "--no-locale")
        options = f"-p {port} -c listen_addresses=127.0.0.1 -c unix_socket_directories='' -c fsync=off"
        start = partial(run, "pg_ctl", "-D", data, "-o", options, "-l", f"{folder}/log", "-w", "start")

        def stop(mode="fast"):
            run("pg_ctl", "-D", data, "-m", mode, "stop")

        start()
        try:
            yield Postgres(new_database, stop, start)
        finally:
            if Path(data, "postmaster.pid").exists():
                stop("immediate")
