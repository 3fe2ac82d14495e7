"""Decoding activity files in a process of its own, which has a time limit and dies with the server.

The server sends a reader and the descriptors of the files. The worker answers with the number of files, a value for
each, and None; or with a `BadInput`. It has no key, and nothing that it prints is kept.
"""

import asyncio
import logging
import os
import pickle
import struct
import sys
import threading
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import asynccontextmanager
from subprocess import DEVNULL, PIPE
from typing import IO, Any

from app.engine.access import ActivityFile
from app.errors import BadInput, Unavailable
from app.training.values import value

log = logging.getLogger(__name__)

MAX_DECODED_BYTES = 32 << 20  # the server holds all of it until it is stored
_SMALL_BYTES = 64 << 10
_LENGTH = struct.Struct("!I")
_IN_PARTS = "Nothing was imported. Upload it in parts, such as the ZIPs inside it one at a time."

type OnProgress = Callable[[int, int], None]  # how many files are read, and of how many


@value
class ActivityReader:
    """Functions at the top of a module, which the worker imports."""

    check: Callable[[IO[bytes]], int]
    read: Callable[[IO[bytes]], Iterator[ActivityFile]]


async def decode(
    reader: ActivityReader, files: Sequence[IO[bytes]], seconds: float, report: OnProgress
) -> list[ActivityFile]:
    """The first report comes when all the files are known to be within the limits."""
    try:
        async with asyncio.timeout(seconds), _started(reader, files) as answers:
            messages = _Messages(answers)
            count: int = await messages.next()
            report(0, count)
            found = []
            while each := await messages.next():
                found.append(each)
                report(len(found), max(count, len(found)))
            return found
    except TimeoutError:
        raise BadInput(f"Reading this upload took more than {seconds / 60:g} minutes. {_IN_PARTS}") from None
    except (asyncio.IncompleteReadError, OSError) as error:
        log.error("the import worker failed", exc_info=error)
        raise Unavailable(f"The server could not finish reading this upload. {_IN_PARTS}") from None


class _Messages:
    def __init__(self, stream: asyncio.StreamReader) -> None:
        self._stream = stream
        self._room = MAX_DECODED_BYTES

    async def next(self) -> Any:
        [size] = _LENGTH.unpack(await self._stream.readexactly(_LENGTH.size))
        if size > self._room:
            raise BadInput(
                f"This upload's workouts and laps come to more than {MAX_DECODED_BYTES >> 20} MiB. {_IN_PARTS}"
            )
        body = await self._stream.readexactly(size)
        # One file may hold thousands of workouts, but most are not worth the hop to a thread.
        message = await asyncio.to_thread(pickle.loads, body) if size > _SMALL_BYTES else pickle.loads(body)
        if isinstance(message, BadInput):
            raise message
        if isinstance(message, ActivityFile) and message.activities:
            self._room -= size
        return message


@asynccontextmanager
async def _started(reader: ActivityReader, files: Sequence[IO[bytes]]) -> AsyncIterator[asyncio.StreamReader]:
    descriptors = await asyncio.to_thread(lambda: [_descriptor(each) for each in files])
    settings_left_out = {name: each for name, each in os.environ.items() if not name.startswith("SPOTTER_")}
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", __name__),
        env=settings_left_out | {"PYTHONPATH": os.pathsep.join(sys.path)},  # however the server found its code
        stdin=PIPE,
        stdout=PIPE,
        stderr=DEVNULL,
        pass_fds=descriptors,
        start_new_session=True,  # Ctrl-C is for the server, which then ends the worker
    )
    assert process.stdin and process.stdout
    try:
        process.stdin.write(pickle.dumps((reader, descriptors)))
        yield process.stdout
    finally:
        if process.returncode is None:
            process.kill()
        await process.communicate()


def _descriptor(file: IO[bytes]) -> int:
    descriptor = file.fileno()  # which moves a file that is still in memory to the disk
    file.flush()
    return descriptor


def _work() -> None:
    reader, descriptors = pickle.load(sys.stdin.buffer)
    watch = threading.Thread(target=_exit_with_the_server, daemon=True)
    watch.start()
    for message in _read(reader, [os.fdopen(each, "rb") for each in descriptors]):
        body = pickle.dumps(message)
        sys.stdout.buffer.write(_LENGTH.pack(len(body)) + body)
        sys.stdout.buffer.flush()
    watch.join()  # the server ends it, and so never signals a process that has just gone


def _exit_with_the_server() -> None:
    """Its end of the pipe closes however it dies."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def _read(reader: ActivityReader, files: Sequence[IO[bytes]]) -> Iterator[int | ActivityFile | BadInput | None]:
    try:
        yield sum(map(reader.check, files))
        for file in files:
            yield from reader.read(file)
        yield None
    except BadInput as refusal:
        yield BadInput(str(refusal))


if __name__ == "__main__":
    _work()
