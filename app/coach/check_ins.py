"""Check-ins: what the person says of a day."""

from dataclasses import replace
from datetime import date
from typing import Annotated

from pydantic import Field, model_validator

from app.coach.injuries.conflicts import save_and_recheck
from app.coach.injuries.entry import RedFlags
from app.coach.injuries.pain import apply_pain
from app.coach.injuries.red_flags import apply_red_flags, with_flags_of_notes
from app.coach.recovery.diary import add_notices, stored_diary
from app.coach.recovery.recovery_views import check_in_shown, verdict
from app.coach.recovery.returns import describe_shortening, return_findings
from app.coach.workouts import logbook
from app.engine.arguments import Arguments, Day, Id, Rpe, Text, resolved
from app.engine.consent import NeedsApproval, require_approval
from app.engine.person import Person
from app.engine.sync import refresh
from app.engine.writes import Outcome, save
from app.errors import BadInput
from app.records import check_ins, history
from app.records.profile import PROFILE
from app.training.exercises import Region
from app.training.ids import new_id
from app.training.injuries.injury import Side
from app.training.injuries.notes import ask_fever, ask_pregnant
from app.training.injuries.words import region_named, side_named, split_side
from app.training.merging import Amendment
from app.training.recovery.days import CheckIn, Feeling, Pain, feeling_named
from app.training.recovery.readiness import readiness
from app.training.values import Json
from app.training.workouts import Workout
from app.vault.reading import Draft

OLDEST_DAYS = 366

_OutOfTen = Annotated[float, Field(ge=0, le=10)]


class CheckInEntry(Arguments):
    date: Day | None = None
    feeling: Annotated[Feeling, resolved(feeling_named)] | None = None
    sleep_hours: Annotated[float, Field(ge=0, le=24)] | None = None
    soreness: _OutOfTen | None = None
    ill: bool | None = None
    fever: Annotated[bool | None, Field(description="38 °C or more")] = None
    red_flags: RedFlags = None
    pain: _OutOfTen | None = None
    region: Annotated[Region, resolved(region_named)] | None = None
    side: Annotated[Side, resolved(side_named)] | None = None
    rpe: Rpe | None = None
    workout_id: Id | None = None
    notes: Text | None = None
    dry_run: bool = False

    _sided = model_validator(mode="before")(split_side)


async def check_in(person: Person, entry: CheckInEntry) -> Json:
    """What is said of the person's health is saved, whatever becomes of the rest of the call."""
    today = await person.today()
    day = entry.date or today
    if not 0 <= (today - day).days <= OLDEST_DAYS:
        raise BadInput(f"A check-in is for today ({today} for this person) or a day of the past year.")
    said = with_flags_of_notes(_said(entry, day), pregnant=bool((await person.profile()).pregnant))
    says_something, held = said != CheckIn(id=said.id, day=day), False
    await refresh(person, "recovery", "workouts")
    await add_notices(person)

    async def change(draft: Draft) -> Outcome:
        nonlocal held
        at_once, shortened = await _split(draft, said, today)
        if not (held := bool(shortened) and not (person.approval or entry.dry_run)):
            require_approval(person.approval, shortened)
        outcome = await _store(person, draft, at_once if held else said) if says_something else Outcome()
        try:
            _require_whole(entry, says_something=says_something)
            outcome = await _rate(draft, entry, day, outcome)
        except BadInput as error:
            if not (said.ill or said.pains or said.red_flags or said.notes):
                raise BadInput(f"Nothing was saved. {error}") from None
            note = f"This covers the check-in alone, and not the rest of the call. {error}"
            outcome = replace(outcome, status="partial", shown=outcome.shown | {"note": note})
        return replace(
            outcome, shown=outcome.shown | {"readiness": verdict(readiness(await stored_diary(draft, today)))}
        )

    answer = await save_and_recheck(person, change, dry_run=entry.dry_run)
    if not held:
        return answer
    stopped = NeedsApproval()
    stopped.done = answer
    stopped.rest = entry.model_dump(include={"ill", "fever", "pain", "region", "side"}, exclude_none=True)
    stopped.rest["date"] = day.isoformat()
    raise stopped


async def delete_check_in(person: Person, id: str, dry_run: bool) -> Json:
    today = await person.today()

    async def change(draft: Draft) -> Outcome:
        without = Draft(draft)
        if (gone := await check_ins.delete(without, id)) is None:
            raise BadInput("No check-in has this id; it may have been deleted. Take ids from get_recovery.")
        require_approval(person.approval, await describe_shortening(draft, without, gone.day, today))
        await check_ins.delete(draft, id)
        return Outcome(id=id, shown={"date": gone.day, "check_in": check_in_shown(gone)})

    return await save(person, change, dry_run=dry_run)


async def _split(draft: Draft, said: CheckIn, today: date) -> tuple[CheckIn, list[str]]:
    """The part that takes nothing back, and how the rest would shorten a return."""
    earlier = await check_ins.between(draft, said.day, said.day)
    if not earlier or (at_once := said.without_taking_back(earlier[0])) == said:
        return said, []
    in_part, in_full = Draft(draft), Draft(draft)
    await check_ins.store(in_part, at_once)
    await check_ins.store(in_full, said)
    return at_once, await describe_shortening(in_part, in_full, said.day, today)


async def _store(person: Person, draft: Draft, said: CheckIn) -> Outcome:
    """Every check-in is saved here, so whatever must follow from one belongs here too."""
    whole = await check_ins.store(draft, said)
    findings = await return_findings(draft, replace(whole, pains=said.pains), await person.today())
    findings += () if whole.ill or said.fever is False else ask_fever(said.notes)
    findings += ask_pregnant(said.notes, pregnant=(await draft.read(PROFILE)).pregnant)
    shown = {"date": whole.day, "check_in": check_in_shown(whole)}
    outcome = await apply_pain(draft, said.day, said.pains, Outcome(id=whole.id, shown=shown, findings=tuple(findings)))
    return await apply_red_flags(draft, said, person.now(), outcome)


def _said(entry: CheckInEntry, day: date) -> CheckIn:
    level, region, flags = entry.pain, entry.region, entry.red_flags
    return CheckIn(
        id=new_id(f"checkin_{day:%Y%m}"),
        day=day,
        feeling=entry.feeling,
        sleep_s=None if entry.sleep_hours is None else entry.sleep_hours * 3600,
        soreness=entry.soreness,
        ill=entry.fever or entry.ill,
        fever=entry.fever,
        red_flags=None if flags is None else tuple(sorted({flag for each in flags for flag in each})),
        pains=(Pain(region=region, side=entry.side, level=level),) if level is not None and region else (),
        notes=entry.notes,
    )


def _require_whole(entry: CheckInEntry, *, says_something: bool) -> None:
    if (entry.pain is None or not entry.region) and (entry.pain or entry.region or entry.side):
        raise BadInput("Give pain (0 to 10) together with its region, such as knee.")
    if entry.rpe is None and (entry.workout_id or not says_something):
        raise BadInput(
            "Give feeling, sleep_hours, soreness, ill, fever, red_flags, notes, or pain with its region; "
            "or an rpe, to rate a workout."
        )


async def _rate(draft: Draft, entry: CheckInEntry, day: date, outcome: Outcome) -> Outcome:
    if entry.rpe is None:
        return outcome
    workout = await _workout_meant(draft, entry.workout_id, day)
    await logbook.correct_here(draft, workout, Amendment(rpe=entry.rpe))
    rated = {"id": workout.id, "date": workout.day, "sport": workout.sport, "rpe": entry.rpe}
    return replace(outcome, id=outcome.id or workout.id, shown=outcome.shown | {"workout": rated})


async def _workout_meant(draft: Draft, id: str | None, day: date) -> Workout:
    found = [await history.find(draft, id)] if id else await history.between(draft, day, day)
    if len(found) == 1:
        return found[0]
    choices = ", ".join(f"{each.id} ({each.sport})" for each in found)
    problem = f"several workouts. Give workout_id: {choices}" if found else "no workout. Log it with its rpe instead"
    raise BadInput(f"rpe rates a workout, and {day} has {problem}.")
