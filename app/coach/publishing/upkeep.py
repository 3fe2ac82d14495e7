"""What the doors do around every request: withdraw what an injury now forbids, and clear up what was left half done.

It hangs on the request and not on the tools that record injuries, so that no path to a restriction can forget it.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from app.coach.injuries.gate import INJURIES
from app.coach.person import Person
from app.coach.publishing.ledger import LEDGER, WATCHED_FOR, Copy
from app.coach.publishing.reconciling import Result, reconcile
from app.coach.publishing.scene import scene_of, targets_of
from app.coach.publishing.views import named
from app.errors import Damaged
from app.training.values import Json

WAIT_SECONDS = 5  # a read does not wait longer for a slow provider; the work goes on
_MOST_SHOWN = 30
_ADVICE = "These may still be on the watch or in the app: tell the person. Spotter tries again at every call."


async def after_write(person: Person, answer: Json) -> Json:
    """Call it in the write's own turn of the queue."""
    if answer.get("status") == "dry_run":
        return answer
    caused = [each for each in await _due(person) if each.state == "live"]
    results = await settle(person)
    left = {each.key for each in await _due(person)}
    fell_short = answer.get("status") == "saved" and any(each.key in left for each in caused)
    return answer | _withdrawn(results) | ({"status": "partial"} if fell_short else {}) | await outstanding(person)


async def around_read(person: Person, read: Callable[[], Awaitable[Json]]) -> Json:
    """Afterwards too if the read's own sync has brought a restriction."""
    due = {each.key for each in await _due(person)}
    results = await _settle_briefly(person) if due else []
    answer = await read()
    if any(each.key not in due for each in await _due(person)):
        results += await _settle_briefly(person)
    return answer | _withdrawn(results) | await outstanding(person)


async def settle(person: Person) -> list[Result]:
    """Call it in the person's queue. A provider's failure is recorded, and not raised."""
    outlets = {each.outlet for each in await _due(person)}
    reachable = [each for each in targets_of(person.services) if each in outlets]
    return [result for outlet in reachable for result in await reconcile(person, await scene_of(person), outlet)]


async def outstanding(person: Person) -> Json:
    """Copies that should be gone and may not be. Every answer carries them until they are."""
    rows = [
        named(each.outlet, each.workout)
        | {"moved_to": each.moved_to, "cause": each.cause or "blocked", "problem": each.problem}
        for each in sorted(await _due(person), key=lambda each: each.day)
        if each.state != "sending"
    ]
    return {"not_withdrawn": {"workouts": rows[:_MOST_SHOWN], "note": _ADVICE}} if rows else {}


async def _due(person: Person) -> list[Copy]:
    """It is asked at every call, so it reads little for most people. A damaged record must not fail them all."""
    with suppress(Damaged):
        if not (copies := await person.store.read(LEDGER)):
            return []
        today = await person.today()
        due = [e for e in copies if e.state == "sending" or (e.state == "leaving" and e.last_day >= today)]
        outlets = {each.outlet for each in copies if each.state != "gone" and each.last_day >= today - WATCHED_FOR}
        if outlets and any(each.is_open for each in (await person.store.read(INJURIES)).known):
            scene = await scene_of(person)
            due += [copy for outlet in outlets for copy in scene.forbidden(outlet)] + scene.maybe_moved
        return due
    return []


async def _settle_briefly(person: Person) -> list[Result]:
    """One at a time for each person, or reads during an outage would fill their queue."""
    settling, id = person.services.settling, person.store.person_id
    if id not in settling:
        settling[id] = person.services.background.start(person.queued(lambda: settle(person)), must_finish=True)
        settling[id].add_done_callback(lambda _: settling.pop(id))
    done, _ = await asyncio.wait([settling[id]], timeout=WAIT_SECONDS)
    return [result for task in done if not task.exception() for result in task.result()]


def _withdrawn(results: list[Result]) -> Json:
    rows = [named(each.outlet, each.workout) | {"note": each.note} for each in results if each.state == "withdrawn"]
    return {"withdrawn": rows} if rows else {}
