"""Check-ins: what the person says of a day. They are kept by month."""

from dataclasses import replace
from datetime import date
from typing import Annotated

from pydantic import Field, model_validator

from app.coach.arguments import Arguments, Day, Id, Rpe, Text, resolved
from app.coach.injuries.conflicts import save_and_recheck
from app.coach.injuries.pain import heed
from app.coach.person import Person
from app.coach.readiness.recovery import CHECK_INS, own_up, stored_diary
from app.coach.readiness.recovery_views import check_in_shown, verdict
from app.coach.sources.sync import refresh
from app.coach.workouts import history, logbook
from app.coach.writes import Outcome, new_id, save
from app.errors import BadInput
from app.training.calendar import month_of
from app.training.exercises import Region
from app.training.injuries.injury import Side
from app.training.injuries.words import region_named, side_named, with_side_apart
from app.training.merging import Amendment
from app.training.recovery.check_ins import CheckIn, Feeling, Pain, feeling_named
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
    pain: _OutOfTen | None = None
    region: Annotated[Region, resolved(region_named)] | None = None
    side: Annotated[Side, resolved(side_named)] | None = None
    rpe: Rpe | None = None
    workout_id: Id | None = None
    notes: Text | None = None
    dry_run: bool = False

    _sided = model_validator(mode="before")(with_side_apart)


async def check_in(person: Person, entry: CheckInEntry) -> Json:
    today = await person.today()
    day = entry.date or today
    if not 0 <= (today - day).days <= OLDEST_DAYS:
        raise BadInput(f"A check-in is for today ({today} for this person) or a day of the past year.")
    said = _said(entry, day)
    says_something = said != CheckIn(id=said.id, day=day)
    if entry.rpe is None and (entry.workout_id or not says_something):
        raise BadInput(
            "Give feeling, sleep_hours, soreness, ill, notes, or pain with its region; or an rpe, to rate a workout."
        )
    await refresh(person, "recovery", "workouts")
    await own_up(person)

    async def change(draft: Draft) -> Outcome:
        outcome = await keep(draft, said) if says_something else Outcome()
        shown = dict(outcome.shown)
        if entry.rpe is not None:
            workout = await _workout_meant(draft, entry.workout_id, day)
            await logbook.correct_here(draft, workout, Amendment(rpe=entry.rpe))
            shown["workout"] = {"id": workout.id, "date": workout.day, "sport": workout.sport, "rpe": entry.rpe}
        shown["readiness"] = verdict(readiness(await stored_diary(draft, today)))
        return replace(outcome, id=outcome.id or shown["workout"]["id"], shown=shown)

    return await save_and_recheck(person, change, dry_run=entry.dry_run)


async def keep(draft: Draft, said: CheckIn) -> Outcome:
    """Every check-in is saved here, so whatever must follow from one belongs here too."""
    record = CHECK_INS.at(month_of(said.day))
    month = await draft.read(record)
    whole = month[said.day].updated(said) if said.day in month else said
    draft.put(record, month | {said.day: whole})
    outcome = Outcome(id=whole.id, shown={"date": whole.day, "check_in": check_in_shown(whole)})
    return await heed(draft, said.day, said.pains, outcome)


async def delete_check_in(person: Person, id: str, dry_run: bool) -> Json:
    stamp = id.removeprefix("checkin_")  # an id begins with its month
    record = CHECK_INS.at(f"{stamp[:4]}-{stamp[4:6]}")

    async def change(draft: Draft) -> Outcome:
        month = dict(await draft.read(record))
        gone = next((each for each in month.values() if each.id == id), None)
        if gone is None:
            raise BadInput("No check-in has this id; it may have been deleted. Take ids from get_recovery.")
        del month[gone.day]
        draft.put(record, month)
        return Outcome(id=id, shown={"date": gone.day, "check_in": check_in_shown(gone)})

    return await save(person, change, dry_run=dry_run)


def _said(entry: CheckInEntry, day: date) -> CheckIn:
    pains: tuple[Pain, ...] = ()
    if entry.pain is not None and entry.region:
        pains = (Pain(region=entry.region, side=entry.side, level=entry.pain),)
    elif entry.pain or entry.region or entry.side:
        raise BadInput("Nothing was saved. Give pain (0 to 10) together with its region, such as knee.")
    return CheckIn(
        id=new_id(f"checkin_{day:%Y%m}"),
        day=day,
        feeling=entry.feeling,
        sleep_s=None if entry.sleep_hours is None else entry.sleep_hours * 3600,
        soreness=entry.soreness,
        ill=entry.ill,
        pains=pains,
        notes=entry.notes,
    )


async def _workout_meant(draft: Draft, id: str | None, day: date) -> Workout:
    found = [await history.find(draft, id)] if id else await history.stored(draft, day, day)
    if len(found) == 1:
        return found[0]
    choices = ", ".join(f"{each.id} ({each.sport})" for each in found)
    problem = f"several workouts. Give workout_id: {choices}" if found else "no workout. Log it with its rpe instead"
    raise BadInput(f"Nothing was saved: rpe rates a workout, and {day} has {problem}.")
