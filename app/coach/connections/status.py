"""How each source is doing, and syncing on request."""

from dataclasses import asdict, field, replace
from datetime import datetime
from itertools import pairwise
from typing import Annotated

from pydantic import Field

from app.coach.connections.baseline import baseline
from app.coach.sources import how_to_add_workouts
from app.engine.arguments import Arguments, ProviderName
from app.engine.connections import CONNECTIONS, connected, notice_move, reconnect_error
from app.engine.connector import FilledGaps
from app.engine.feeds import Feed, age_min, progress_of
from app.engine.person import Notice, Person
from app.engine.sync import is_fresh, notice_for, repair, sync_now
from app.errors import BadInput, ReconnectNeeded, Unavailable
from app.records import recordings
from app.training.sources import Source, title
from app.training.values import Json, value

LONG_GAP_DAYS = 45
_GAPS_SHOWN = 5
_DOWN = ("needs_reconnect", "failing")


class SyncRequest(Arguments):
    source: ProviderName | None = None
    full: Annotated[bool, Field(description="read the whole history again")] = False
    dry_run: bool = False


@value
class ConnectionStatus:
    source: Source
    state: str = "not_connected"  # or a connection's state, or "importing" or "failing"
    partial: bool = False  # the workouts come in, but something else does not
    message: str | None = None
    account: str | None = None
    moved: bool = False  # another Spotter account has connected it since
    last_sync: datetime | None = None  # in the person's zone
    current: bool = False  # its workouts came in within the last minutes
    tried: bool = False  # a sync has ended, well or badly, so a count of no workouts means something
    unreadable_items: int = 0
    extras: Json = field(default_factory=dict)  # the connector's own


async def get_connections(person: Person, _: Arguments) -> Json:
    services = person.services
    connections = [await _shown(person, await status_of(person, source)) for source in services.connectors]
    held = await person.store.read(CONNECTIONS)
    connections += [await _switched_off(person, source) for source in held if source in services.switched_off]
    connections += [
        {"source": "import", **await _coverage(person, "import"), "page": person.page("/import")},
        {"source": "spotter", **await _coverage(person, "spotter")},
    ]
    return {"connections": connections, "account_page": person.page("/account")}


async def status_of(person: Person, source: Source) -> ConnectionStatus:
    await notice_move(person, source)
    connection = (await person.store.read(CONNECTIONS)).get(source)
    if connection is None:
        return ConnectionStatus(source=source)
    moved = connection.state == "moved"
    status = ConnectionStatus(source=source, state=connection.state, account=connection.account_name, moved=moved)
    if (connector := person.services.all_connectors.get(source)) is None:
        return status
    progress = [await person.store.read(progress_of(feed)) for feed in connector.feeds]
    synced = progress[0].synced_at
    status = replace(status, last_sync=synced and (await person.profile()).calendar.local(synced))
    if source in person.services.switched_off:
        return status
    notices = {feed: each for feed in connector.feeds if (each := await _fault_of(person, feed))}
    status = _with_notices(status, notices)
    return replace(
        status,
        current=status.state == "connected" and is_fresh(person, progress[0]),
        tried=bool(synced or notices),
        unreadable_items=sum(each.unreadable for each in progress),
        extras=await connector.status(person),
    )


async def sync_sources(person: Person, request: SyncRequest) -> Json:
    sources = await _to_sync(person, request.source)
    if request.dry_run:
        return {"status": "dry_run", "sources": [await _with_cost(person, source, request.full) for source in sources]}
    await repair(person)
    finished = await sync_now(person, sources, full=request.full)
    filled = [await _fill_gaps(person, source) if finished else FilledGaps() for source in sources]
    statuses = [await status_of(person, source) for source in sources]
    failed = [each for each in statuses if each.state in _DOWN]
    if len(failed) == len(statuses):
        error = Unavailable if any(each.state == "failing" for each in failed) else ReconnectNeeded
        raise error(" ".join(each.message or "" for each in failed))
    short = failed or any(each.partial for each in statuses) or any(each.problem for each in filled)
    return {
        "status": "partial" if short else "saved" if finished else "pending",
        "units": (await person.profile()).display_units,
        "sources": [
            await _shown(person, status) | {"filled": gaps.shown, "fill_problem": gaps.problem}
            for status, gaps in zip(statuses, filled, strict=True)
        ],
        "baseline": await baseline(person),
        "note": None if finished else "The sync goes on in the background. get_connections shows how far it is.",
    }


async def _fault_of(person: Person, feed: Feed) -> Notice | None:
    """Old data is no fault, as nothing syncs while the person is away. What its last sync left out is still missing."""
    notice = await notice_for(person, feed)
    if notice is None or notice.state != "late":
        return notice
    shortfall = (await person.store.read(progress_of(feed))).shortfall
    return replace(notice, state=shortfall.state, message=shortfall.message) if shortfall else None


def _with_notices(status: ConnectionStatus, notices: dict[Feed, Notice]) -> ConnectionStatus:
    """A source is down when its workouts are. Any other failure leaves it connected, and `partial`."""
    for feed, each in notices.items():
        if each.state in _DOWN and "workouts" in feed.topics:
            return replace(status, state=each.state, message=each.message)
    if not (states := {each.state for each in notices.values()}):
        return status
    return replace(
        status,
        state="importing" if "importing" in states else "connected",
        partial=not states.isdisjoint(("partial", "failing")),
        message=" ".join(dict.fromkeys(each.message for each in notices.values())),
    )


async def _shown(person: Person, status: ConnectionStatus) -> Json:
    return {
        "source": status.source,
        "state": status.state,
        "partial": status.partial or None,
        "message": status.message,
        "account": status.account,
        "last_sync": status.last_sync,
        "data_age_min": age_min(status.last_sync, person.now()),
        **(await _coverage(person, status.source) if status.tried else {}),
        "unreadable_items": status.unreadable_items or None,
        **status.extras,
        "page": person.connect_page(status.source),
    }


async def _switched_off(person: Person, source: Source) -> Json:
    message = (
        f"The host has switched {title(source)} off. Its stored workouts count, but newer ones are missing. "
        f"A watch's or a lifting app's files can be uploaded at {person.page('/import')}"
    )
    return {"source": source, "state": "switched_off", "message": message, **await _coverage(person, source)}


async def _with_cost(person: Person, source: Source, full: bool) -> Json:
    status, connector = await status_of(person, source), person.services.connectors[source]
    requests = None if status.state == "needs_reconnect" else await connector.count_requests(person, full)
    return await _shown(person, status) | {"requests": requests}


async def _fill_gaps(person: Person, source: Source) -> FilledGaps:
    if (await status_of(person, source)).state in _DOWN:
        return FilledGaps()
    return await person.services.connectors[source].fill_gaps(person)


async def _to_sync(person: Person, wanted: Source | None) -> list[Source]:
    live = [each for each in person.services.connectors if await connected(person, each)]
    if wanted and wanted not in person.services.connectors:
        raise BadInput(f"This server does not offer {wanted}. Only the host can switch it on.")
    if wanted and wanted not in live:
        raise reconnect_error(person, wanted, None)
    if not live:
        how = await how_to_add_workouts(person)
        raise BadInput(f"Nothing is connected yet, and files do not sync. The person can {how}")
    return [wanted] if wanted else live


async def _coverage(person: Person, source: Source) -> Json:
    months = sorted((await recordings.months(person.store)).get(source, {}).items())
    gaps = [
        {"after": earlier.last, "before": later.first}
        for (_, earlier), (_, later) in pairwise(months)
        if (later.first - earlier.last).days > LONG_GAP_DAYS
    ]
    return asdict(await recordings.coverage(person.store, source)) | {"gaps": gaps[-_GAPS_SHOWN:] or None}
