"""`./run bench [anew] [PART ...]`, or `./run bench years WORD ...` for the tools and pages that a word names.

The people of one and ten years are kept for the day. `anew` makes them again, as does a run of every part.
docs/architecture.md has the method.
"""

import asyncio
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks import people
from tests.benchmarks.evening import evening
from tests.benchmarks.hanging import hanging
from tests.benchmarks.logbook import logbook
from tests.benchmarks.report import missed, say
from tests.benchmarks.rig import rigged
from tests.benchmarks.sample import calls, crowd, program, restart, stale, trends
from tests.benchmarks.transfers import archives, exports, imports
from tests.benchmarks.turns import turns
from tests.benchmarks.waits import waits
from tests.benchmarks.years import years

_EVERYDAY = (years, logbook, turns, evening, waits, hanging)
_OF_THE_SAMPLE = (calls, stale, restart, trends, program, crowd, imports, archives, exports)
_PARTS = {part.__name__: part for part in (*_EVERYDAY, *_OF_THE_SAMPLE)}


async def run(part, *words):
    began = time.monotonic()
    say(f"== {part.__name__}")
    with tempfile.TemporaryDirectory() as folder:
        async with rigged(Path(folder)) as rig:
            await part(rig, *words)
    say(f"({time.monotonic() - began:.0f} s)")


async def main(asked):
    names = [each for each in asked if each in _PARTS]
    words = [each for each in asked if each not in (*_PARTS, "anew")]
    if words and "years" not in names:
        sys.exit(f"There is no part called {words[0]}. Choose from {', '.join(_PARTS)}.")
    if "anew" in asked or not names:
        people.forget()
    for name in names or _PARTS:
        await run(_PARTS[name], *(words if name == "years" else ()))


asyncio.run(main(sys.argv[1:]))
sys.exit(bool(missed))
