"""Publishing the plan, or withdrawing it, on request."""

from collections.abc import Sequence
from datetime import date
from typing import Annotated

from pydantic import Field

from app.coach.arguments import DateRange
from app.coach.person import Person
from app.coach.publishing.ledger import Cause
from app.coach.publishing.reconciling import Result, reconcile
from app.coach.publishing.scene import Scene, scene_of, targets_of
from app.coach.publishing.views import named
from app.coach.results import compact, fitting
from app.coach.sources.connections import TITLES
from app.coach.sources.destinations import connected
from app.coach.sources.sync import refresh
from app.errors import BadInput, Unavailable
from app.training.plans.spelling import Unsupported
from app.training.profile import Outlet
from app.training.values import Json

_AS_ASKED = ("published", "unchanged", "withdrawn")
_FORETOLD = {"published": "to_publish", "withdrawn": "to_withdraw"}


class Publication(DateRange):
    to: Annotated[list[Outlet], Field(max_length=2)] | None = None
    withdraw: bool = False
    payloads: bool = False
    dry_run: bool = True


async def publish_plan(person: Person, request: Publication) -> Json:
    today = await person.today()
    if request.end_date and request.end_date < today:
        raise BadInput(f"Those days are over: today is {today}. Past days are never sent or withdrawn.")
    outlets = await _outlets(person, request)
    await refresh(person, "workouts", "injuries")  # the gate counts what has been done
    results = []
    for outlet in targets_of(person.services):
        scene = await scene_of(person)
        if outlet in outlets:
            results += await _publish(person, scene, outlet, request)
        elif not request.dry_run and scene.forbidden(outlet):
            results += await reconcile(person, scene, outlet)
    return _answer(sorted(results, key=lambda each: each.workout.day), request, today)


async def _outlets(person: Person, request: Publication) -> list[Outlet]:
    """A withdrawal that names no app reaches them all, whatever the person's usual choice."""
    offered = targets_of(person.services)
    at_hand = [each for each in offered if await connected(person, each)]
    chosen = request.to or (() if request.withdraw else (await person.profile()).publish_to) or at_hand
    for each in chosen:
        if each not in offered:
            raise BadInput(f"{TITLES[each]} is switched off on this server. Leave it out of `to`.")
        if each not in at_hand:
            page = person.page(f"/connect/{each}")
            raise BadInput(
                f"{TITLES[each]} is not connected: the person can do that at {page} first, or leave it out of `to`."
            )
    if not chosen:
        raise BadInput(f"Publishing needs Garmin or openGym. The person can connect one at {person.page('/account')}")
    return list(chosen)


async def _publish(person: Person, scene: Scene, outlet: Outlet, request: Publication) -> list[Result]:
    start, end = max(request.start_date or scene.today, scene.today), request.end_date or date.max
    live = [each for each in scene.copies if (each.outlet, each.state) == (outlet, "live") and start <= each.day <= end]
    if request.withdraw:
        return await reconcile(person, scene, outlet, (), {e.key: "asked" for e in live}, dry_run=request.dry_run)
    wanted, held_back = [], []
    for workout in (each for each in scene.plan if start <= each.day <= end):
        try:
            rendering = scene.render(targets_of(person.services)[outlet], workout)
        except Unsupported as error:
            held_back.append(Result(outlet=outlet, workout=workout, state="unsupported", note=str(error)))
            continue
        if rendering and (reason := scene.blocked.get(workout.id)):
            held_back.append(Result(outlet=outlet, workout=workout, state="blocked", note=reason))
        elif rendering:
            wanted.append(rendering)
    # An earlier copy of a workout that is now unsupported is not what the plan says, so it goes too.
    kept = {each.workout.id for each in wanted}
    unwanted: dict[str, Cause] = {each.key: "unplanned" for each in live if each.workout.id not in kept}
    return held_back + await reconcile(person, scene, outlet, wanted, unwanted, dry_run=request.dry_run)


def _answer(results: Sequence[Result], request: Publication, today: date) -> Json:
    short = [each for each in results if each.state not in _AS_ASKED]
    every = [_row(each, request) for each in results]
    rows = fitting(every)
    if short and len(short) == len(results) and not request.dry_run:
        failure = Unavailable if any(each.state == "failed" for each in short) else BadInput
        error = f"Nothing was {'withdrawn' if request.withdraw else 'published'}. Calling again is safe."
        raise failure(compact({"status": "failed", "error": error, "workouts": rows}))
    notes = (
        not results and f"Nothing {'is published' if request.withdraw else 'to publish is planned'} for these days.",
        short and f"{len(short)} of {len(results)} {'cannot go' if request.dry_run else 'did not go'} as planned.",
        request.start_date and request.start_date < today and "Past days are left as they are.",
        len(rows) < len(every) and f"The list is cut short at {rows[-1]['date']}. Ask for fewer days to see the rest.",
        request.dry_run and results and "Nothing was changed: call again with dry_run false to do this.",
    )
    return {
        "status": "dry_run" if request.dry_run else "partial" if short else "saved",
        "workouts": rows,
        "note": " ".join(each for each in notes if isinstance(each, str)) or None,
    }


def _row(result: Result, request: Publication) -> Json:
    rendering = result.rendering
    return {
        **named(result.outlet, result.workout),
        "state": _FORETOLD.get(result.state, result.state) if request.dry_run else result.state,
        "note": result.note,
        "caveats": (rendering.caveats or None) if rendering and result.state == "published" else None,
        "reads": rendering.reads if rendering and request.dry_run else None,
        "payload": rendering.payload if rendering and request.payloads else None,
    }
