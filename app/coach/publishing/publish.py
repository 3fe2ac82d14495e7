"""Publishing the plan, or withdrawing it, on request."""

from collections.abc import Iterator, Sequence
from datetime import date

from app.coach.publishing.desired import DesiredState, desired_state
from app.coach.publishing.reconciling import reconcile
from app.coach.publishing.views import copy_shown
from app.engine.arguments import DateRange, PublishTargets
from app.engine.connections import connected
from app.engine.person import Person
from app.engine.publisher import PublishResult
from app.engine.results import compact, rows_that_fit
from app.engine.sync import refresh
from app.errors import BadInput, Unavailable
from app.records import fitness
from app.records.published import COPIES, Cause, Copy
from app.training.plans.device_steps import Unsupported
from app.training.sources import SOURCES, Source, publish_targets, title
from app.training.values import Json

_AS_ASKED = ("published", "unchanged", "withdrawn")
_DRY_RUN_STATES = {"published": "to_publish", "withdrawn": "to_withdraw"}


class Publication(DateRange):
    to: PublishTargets | None = None
    withdraw: bool = False
    payloads: bool = False
    dry_run: bool = True


async def publish_plan(person: Person, request: Publication) -> Json:
    today = await person.today()
    if request.end_date and request.end_date < today:
        raise BadInput(f"Those days are over: today is {today}. Past days are never sent or withdrawn.")
    apps = await _apps(person, request)
    await refresh(person, "workouts", "injuries", "publishing")  # the gate counts what has been done
    results = []
    for app in person.services.publishers:
        desired = await desired_state(person)
        if app in apps:
            results += await _publish(person, desired, app, request)
        elif not request.dry_run and desired.forbidden(app):
            results += await reconcile(person, desired, app)
    warnings = list(_warnings(results, await person.store.read(COPIES)))
    return _answer(sorted(results, key=lambda each: each.workout.day), request, today, warnings)


async def _apps(person: Person, request: Publication) -> list[Source]:
    """A withdrawal that names no app reaches them all, whatever the person's usual choice."""
    offered = person.services.publishers
    available = [each for each in offered if await connected(person, each)]
    chosen = request.to or (() if request.withdraw else (await person.profile()).publish_to) or available
    without_it = "leave it out of `to`" if request.to else "change `publish_to` with update_athlete"
    for each in chosen:
        if each not in offered:
            raise BadInput(f"{title(each)} is switched off on this server, so {without_it}.")
        if each not in available:
            page = person.connect_page(each)
            raise BadInput(f"{title(each)} is not connected: the person can do that at {page} first, or {without_it}.")
    if not chosen:
        apps = " or ".join(title(each) for each in publish_targets() if each in person.services.publishers)
        if not apps:
            raise BadInput("This server has switched on no app that takes a plan. It stays here, in get_week_plan.")
        raise BadInput(f"Publishing needs {apps}. The person can connect one at {person.page('/account')}")
    return list(chosen)


async def _publish(person: Person, desired: DesiredState, app: Source, request: Publication) -> list[PublishResult]:
    start, end = max(request.start_date or desired.today, desired.today), request.end_date or date.max
    live = [each for each in desired.copies if (each.outlet, each.state) == (app, "live") and start <= each.day <= end]
    if request.withdraw:
        return await reconcile(person, desired, app, (), {e.key: "asked" for e in live}, dry_run=request.dry_run)
    wanted, held_back, app_thresholds = [], [], await fitness.held_by(person.store, app)
    for workout in (each for each in desired.plan if start <= each.day <= end):
        try:
            rendering = desired.render(person.services.publishers[app], workout, app_thresholds)
        except Unsupported as error:
            held_back.append(PublishResult(app=app, workout=workout, state="unsupported", note=str(error)))
            continue
        if rendering and (reason := desired.blocked.get(workout.id)):
            held_back.append(PublishResult(app=app, workout=workout, state="blocked", note=reason))
        elif rendering:
            wanted.append(rendering)
    # An earlier copy of a workout that is now unsupported is not what the plan says, so it goes too.
    kept = {each.workout.id for each in wanted}
    unwanted: dict[str, Cause] = {each.key: "unplanned" for each in live if each.workout.id not in kept}
    return held_back + await reconcile(person, desired, app, wanted, unwanted, dry_run=request.dry_run)


def _warnings(results: Sequence[PublishResult], copies: Sequence[Copy]) -> Iterator[str]:
    """For an app that only passes workouts on: that they may not arrive, or may arrive twice."""
    sent = {(each.app, each.workout.id) for each in results if each.state in ("published", "unchanged")}
    held = sent | {(each.outlet, each.workout.id) for each in copies if each.state == "live"}
    for app, info in SOURCES.items():
        if info.plans_note and any(to == app for to, _ in sent):
            yield info.plans_note
        if info.passes_plans_to and any({(app, id), (info.passes_plans_to, id)} <= held for _, id in sent):
            other = title(info.passes_plans_to)
            yield (
                f"A workout that goes to both {other} and {info.title} can reach a {other} twice. If those two are "
                "linked, withdraw it from one, and choose one with publish_to in update_athlete."
            )


def _answer(results: Sequence[PublishResult], request: Publication, today: date, warnings: Sequence[str]) -> Json:
    short = [each for each in results if each.state not in _AS_ASKED]
    every = [_row(each, request) for each in results]
    rows = rows_that_fit(every)
    if short and len(short) == len(results) and not request.dry_run:
        failure = Unavailable if any(each.state == "failed" for each in short) else BadInput
        error = f"Nothing was {'withdrawn' if request.withdraw else 'published'}. Calling again is safe."
        raise failure(compact({"status": "failed", "error": error, "workouts": rows}))
    notes = (
        not results and f"Nothing {'is published' if request.withdraw else 'to publish is planned'} for these days.",
        short and f"{len(short)} of {len(results)} {'cannot go' if request.dry_run else 'did not go'} as planned.",
        request.start_date and request.start_date < today and "Past days are left as they are.",
        len(rows) < len(every) and f"The list is cut short at {rows[-1]['date']}. Ask for fewer days to see the rest.",
        *warnings,
        request.dry_run and results and "Nothing was changed: call again with dry_run false to do this.",
    )
    return {
        "status": "dry_run" if request.dry_run else "partial" if short else "saved",
        "workouts": rows,
        "note": " ".join(each for each in notes if isinstance(each, str)) or None,
    }


def _row(result: PublishResult, request: Publication) -> Json:
    rendering = result.rendering
    return {
        **copy_shown(result.app, result.workout),
        "state": _DRY_RUN_STATES.get(result.state, result.state) if request.dry_run else result.state,
        "note": result.note,
        "caveats": (rendering.caveats or None) if rendering and result.state == "published" else None,
        "reads": rendering.reads if rendering and request.dry_run else None,
        "payload": rendering.payload if rendering and request.payloads else None,
    }
