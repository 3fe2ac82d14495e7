"""What happens around every request: withdraw what the gate now refuses, and clear up what was left half done.

It hangs on the request and not on the tools that record injuries, so that no path to a restriction can forget it.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from app.coach.publishing.desired import desired_state
from app.coach.publishing.reconciling import reconcile
from app.coach.publishing.views import copy_shown
from app.engine.person import Person
from app.engine.publisher import PublishResult
from app.errors import Damaged, Unavailable
from app.records.injury_gate import gate_of
from app.records.published import COPIES, WATCHED_FOR, Copy
from app.training.values import Json

WAIT_SECONDS = 5  # a read does not wait longer for a slow provider; the work goes on
_MAX_SHOWN = 30
_ADVICE = "These may still be on the watch or in the app: tell the person. Spotter tries again at every call."


async def after_write(person: Person, answer: Json) -> Json:
    """Call it in the write's own turn of the queue."""
    if answer.get("status") == "dry_run":
        return answer
    caused = [each for each in await _due(person) if each.state == "live"]
    results: list[PublishResult] = []
    with suppress(Unavailable):  # our database failed after the write, which stands. The answer says what is left
        results = await withdraw_due(person)
    left = {each.key for each in await _due(person)}
    fell_short = answer.get("status") == "saved" and any(each.key in left for each in caused)
    return answer | _withdrawn(results) | ({"status": "partial"} if fell_short else {}) | await outstanding(person)


async def around_read(person: Person, read: Callable[[], Awaitable[Json]]) -> Json:
    """Afterwards too if the read's own sync has brought a restriction."""
    due = {each.key for each in await _due(person)}
    results = await _withdraw_briefly(person) if due else []
    answer = await read()
    if any(each.key not in due for each in await _due(person)):
        results += await _withdraw_briefly(person)
    return answer | _withdrawn(results) | await outstanding(person)


async def withdraw_due(person: Person) -> list[PublishResult]:
    """Call it in the person's queue. A provider's failure is recorded, and not raised."""
    apps = {each.outlet for each in await _due(person)}
    reachable = [each for each in person.services.publishers if each in apps]
    return [result for app in reachable for result in await reconcile(person, await desired_state(person), app)]


async def outstanding(person: Person) -> Json:
    """Copies that should be gone and may not be. Every answer carries them until they are."""
    rows = [
        copy_shown(each.outlet, each.workout)
        | {"moved_to": each.moved_to, "cause": each.cause or "blocked", "problem": each.problem}
        for each in sorted(await _due(person), key=lambda each: each.day)
        if each.state != "sending"
    ]
    return {"not_withdrawn": {"workouts": rows[:_MAX_SHOWN], "note": _ADVICE}} if rows else {}


async def _due(person: Person) -> list[Copy]:
    """It is asked at every call, so it reads little for most people. A damaged record must not fail them all."""
    with suppress(Damaged):
        if not (copies := await person.store.read(COPIES)):
            return []
        today = await person.today()
        due = [e for e in copies if e.state == "sending" or (e.state == "leaving" and e.last_day >= today)]
        apps = {each.outlet for each in copies if each.state != "gone" and each.last_day >= today - WATCHED_FOR}
        if apps and (await gate_of(person.store, person.now())).can_refuse:
            desired = await desired_state(person)
            due += [copy for app in apps for copy in desired.forbidden(app)] + desired.maybe_moved
        return due
    return []


async def _withdraw_briefly(person: Person) -> list[PublishResult]:
    """One at a time for each person, or reads during an outage would fill their queue."""
    withdrawing, id = person.services.withdrawing, person.store.person_id
    if id not in withdrawing:
        work = person.queued(lambda: withdraw_due(person))
        withdrawing[id] = person.services.background.start(work, must_finish=True)
        withdrawing[id].add_done_callback(lambda _: withdrawing.pop(id))
    done, _ = await asyncio.wait([withdrawing[id]], timeout=WAIT_SECONDS)
    return [result for task in done if not task.exception() for result in task.result()]


def _withdrawn(results: list[PublishResult]) -> Json:
    rows = [copy_shown(each.app, each.workout) | {"note": each.note} for each in results if each.state == "withdrawn"]
    return {"withdrawn": rows} if rows else {}
