"""How each source is doing, and syncing on request."""

import asyncio
from dataclasses import replace
from datetime import date
from functools import partial
from itertools import pairwise
from typing import Annotated, Literal

from pydantic import Field

from app.coach.arguments import Arguments
from app.coach.fitbod import permission
from app.coach.garmin import gaps, sourcing
from app.coach.opengym import feeds as opengym_feeds
from app.coach.person import Person
from app.coach.sources.baseline import baseline
from app.coach.sources.connections import CONNECTIONS, TITLES, reconnect_error, using
from app.coach.sources.feeds import Feed, age_min, progress_of
from app.coach.sources.sync import notice_for, sync_now
from app.coach.workouts import recordings
from app.errors import BadInput, ReconnectNeeded, SpotterError, Unavailable
from app.training.values import Json
from app.training.workouts import Source

LONG_GAP_DAYS = 45
FILL_WAIT_S = 10
_GAPS_SHOWN = 5
_DOWN = ("needs_reconnect", "failing")


class SyncRequest(Arguments):
    source: Literal["fitbod", "garmin", "opengym"] | None = None
    full: Annotated[bool, Field(description="read the whole history again")] = False
    dry_run: bool = False


async def get_connections(person: Person) -> Json:
    connections = [await state_of(person, source) for source in person.services.sources]
    held = await person.store.read(CONNECTIONS)
    connections += [await _switched_off(person, source) for source in held if source not in person.services.sources]
    connections += [
        {"source": "import", **await _coverage(person, "import"), "page": person.page("/import")},
        {"source": "spotter", **await _coverage(person, "spotter")},
    ]
    return {"connections": connections, "account_page": person.page("/account")}


async def state_of(person: Person, source: Source) -> Json:
    connection = (await person.store.read(CONNECTIONS)).get(source)
    page = person.page(f"/connect/{source}")
    if connection is None:
        return {"source": source, "state": "not_connected", "page": page}
    feeds = [feed for feed in person.services.feeds if feed.source == source]
    progress = await person.store.read_each([progress_of(feed) for feed in feeds])
    synced = next((each.synced_at for each in progress if not isinstance(each, Exception)), None)
    # Old data is no fault: nothing syncs while the person is away.
    notices = [(feed, each) for feed in feeds if (each := await notice_for(person, feed)) and each["state"] != "late"]
    return {
        "source": source,
        **(_condition(notices) or {"state": connection.state, "message": None}),
        "account": connection.account_name,
        "last_sync": synced and (await person.profile()).calendar.local(synced),
        "data_age_min": age_min(synced, person.now()),
        **(await _coverage(person, source) if synced or notices else {}),
        "missing": gaps.shown(await gaps.find(person)) if source == "garmin" else None,
        "writes_allowed": await permission.allowed(person.store) or None if source == "fitbod" else None,
        "unreadable_items": sum(each.unreadable for each in progress if not isinstance(each, Exception)) or None,
        **(await opengym_feeds.limits(person.store) if source == "opengym" else {}),
        "page": page,
    }


async def sync_sources(person: Person, request: SyncRequest) -> Json:
    sources = await _to_sync(person, request.source)
    if request.dry_run:
        return {"status": "dry_run", "sources": [await _costed(person, source, request.full) for source in sources]}
    finished = await sync_now(person, sources, thorough=request.full)
    filled = await _fill_gaps(person) if finished and "garmin" in sources else {}
    states = [await state_of(person, source) | (filled if source == "garmin" else {}) for source in sources]
    failed = [each for each in states if each["state"] in _DOWN]
    if len(failed) == len(states):
        error = Unavailable if any(each["state"] == "failing" for each in failed) else ReconnectNeeded
        raise error(" ".join(each["message"] for each in failed))
    short = failed or any(each.get("partial") or each.get("fill_problem") for each in states)
    return {
        "status": "partial" if short else "saved" if finished else "pending",
        "units": (await person.profile()).display_units,
        "sources": states,
        "baseline": await baseline(person),
        "note": None if finished else "The sync goes on in the background. get_connections shows how far it is.",
    }


async def _switched_off(person: Person, source: Source) -> Json:
    message = f"The host has switched {TITLES[source]} off. Its stored workouts count, but newer ones are missing."
    return {"source": source, "state": "switched_off", "message": message, **await _coverage(person, source)}


def _condition(notices: list[tuple[Feed, Json]]) -> Json | None:
    """A source is down when its workouts are. Any other failure leaves it connected, and `partial`."""
    for feed, each in notices:
        if each["state"] in _DOWN and "workouts" in feed.topics:
            return {"state": each["state"], "message": each["message"]}
    if not (states := {each["state"] for _, each in notices}):
        return None
    return {
        "state": "importing" if "importing" in states else "connected",
        "partial": not states.isdisjoint(("partial", "failing")) or None,
        "message": " ".join(dict.fromkeys(each["message"] for _, each in notices)),
    }


async def _costed(person: Person, source: Source, full: bool) -> Json:
    state, garmin = await state_of(person, source), person.services.garmin
    if source != "garmin" or garmin is None or state["state"] == "needs_reconnect":
        return state
    return state | {"requests": await using(person, source, partial(sourcing.cost, person, garmin, full))}


async def _fill_gaps(person: Person) -> Json:
    garmin, state = person.services.garmin, await state_of(person, "garmin")
    if garmin is None or state["state"] in _DOWN:
        return {}
    before = await gaps.find(person)
    try:
        async with asyncio.timeout(FILL_WAIT_S):
            shortfall = await using(person, "garmin", partial(gaps.fill, person, garmin, before))
            problem = shortfall and shortfall.message
            await using(person, "garmin", partial(sourcing.take_profile_weight, person, garmin))
    except (SpotterError, TimeoutError) as error:
        problem = str(error) or "Garmin is slow, so some gaps are left. Call again to go on."
    left = {each.name for each in await gaps.find(person)}
    return {
        "filled": gaps.shown(replace(each, checked=False) for each in before if each.name not in left),
        "fill_problem": problem,
    }


async def _to_sync(person: Person, wanted: Source | None) -> list[Source]:
    connections = await person.store.read(CONNECTIONS)
    live = [
        each for each in person.services.sources if each in connections and connections[each].state != "disconnected"
    ]
    if wanted and wanted not in person.services.sources:
        raise BadInput(f"This server does not offer {wanted}. Only the host can switch it on.")
    if wanted and wanted not in live:
        raise reconnect_error(person, wanted, None)
    if not live:
        raise BadInput(f"Nothing is connected yet. The person can connect an app at {person.page('/account')}")
    return [wanted] if wanted else live


async def _coverage(person: Person, source: Source) -> Json:
    months = sorted((await person.store.read(recordings.MONTHS)).get(source, {}).items())
    gaps: list[tuple[date, date]] = [
        (earlier.last, later.first)
        for (_, earlier), (_, later) in pairwise(months)
        if (later.first - earlier.last).days > LONG_GAP_DAYS
    ]
    shown = [{"after": after, "before": before} for after, before in gaps[-_GAPS_SHOWN:]]
    return await recordings.coverage(person.store, source) | {"gaps": shown or None}
