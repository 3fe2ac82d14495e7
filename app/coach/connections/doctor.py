"""Run each provider's probes. Only the server may: it holds the lock under which a token is rotated."""

import asyncio
import logging
from collections import defaultdict
from dataclasses import dataclass
from functools import partial

from app.coach.connections.shapes import masked_path, shape
from app.engine.access import Access
from app.engine.connections import CONNECTIONS, using
from app.engine.person import Person
from app.engine.probing import Exchange, Probe, Traffic, capture_traffic
from app.errors import ReconnectNeeded, SpotterError
from app.training.sources import Source
from app.training.values import Json

log = logging.getLogger(__name__)

CHECKUP_SECONDS = 50  # proxies give up at about 60
_AT_ONCE = 4


@dataclass(frozen=True)
class _Tried:
    traffic: Traffic
    error: Exception | None


async def checkup(person: Person) -> Json:
    connections = await person.store.read(CONNECTIONS)
    live = {source: each for source, each in connections.items() if each.state != "disconnected"}
    known = [(await person.profile()).name, *(each.account_name for each in live.values())]
    names = {word for name in known if name for word in (name.lower(), *name.lower().split())}
    reports = await asyncio.gather(
        *(_report(person, each, names) for each in person.services.connectors if each in live)
    )
    return {"reads": [read for report in reports for read in report]}


async def _report(person: Person, source: Source, names: set[str]) -> list[Json]:
    try:
        tried = await using(person, source, partial(_try_all, person, source))
    except SpotterError as error:
        # The server's address would tell who is reporting.
        problem = str(error).replace(person.services.public_url, "")
        return [{"source": source, "read": "sign-in", "problem": problem, "replies": []}]
    names = names | {name.lower() for each in tried.values() for name in each.traffic.names}
    return [
        {"source": source, "read": read, **await asyncio.to_thread(_described, each, names)}
        for read, each in tried.items()
    ]


async def _try_all(person: Person, source: Source, access: Access) -> dict[str, _Tried]:
    probes = await offered(access) if (offered := person.services.connectors[source].probes) else {}
    turns, deadline = asyncio.Semaphore(_AT_ONCE), asyncio.get_running_loop().time() + CHECKUP_SECONDS
    refused: list[ReconnectNeeded] = []

    async def attempt(probe: Probe) -> _Tried:
        with capture_traffic() as traffic:
            try:
                async with asyncio.timeout_at(deadline), turns:
                    if not refused:
                        await probe()
            except ReconnectNeeded as error:
                refused.append(error)
            except Exception as error:
                if not isinstance(error, SpotterError | TimeoutError):
                    log.exception("probe crashed", extra={"fields": {"provider": source}})
                return _Tried(traffic, error)
            return _Tried(traffic, None)

    tried = await asyncio.gather(*map(attempt, probes.values()))
    if refused:
        raise refused[0]
    return dict(zip(probes, tried, strict=True))


def _described(tried: _Tried, names: set[str]) -> Json:
    by_path: dict[str, list[Exchange]] = defaultdict(list)
    for each in tried.traffic.exchanges:
        by_path[masked_path(each.url, names)].append(each)
    replies = [
        {
            "path": path,
            "status": traffic[-1].status,
            "shape": shape([each.body for each in traffic if each.status and each.status == traffic[-1].status], names),
        }
        for path, traffic in by_path.items()
    ]
    # A reader may do without a part that fails. The report must not.
    short = any(not 200 <= (traffic[-1].status or 0) < 300 for traffic in by_path.values())
    return {"problem": _problem(tried.error) or ("One of its requests failed." if short else None), "replies": replies}


def _problem(error: Exception | None) -> str | None:
    if isinstance(error, TimeoutError):
        return f"It did not finish within the {CHECKUP_SECONDS} s that the whole check may take."
    if isinstance(error, SpotterError):
        return str(error)
    return f"Spotter failed to read the answer ({type(error).__name__})." if error else None
