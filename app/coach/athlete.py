"""The athlete's profile: reading it and changing it."""

from collections.abc import Awaitable, Callable
from dataclasses import fields, replace
from datetime import date
from functools import partial
from itertools import pairwise
from typing import Annotated, Self

from pydantic import Field, model_validator

from app.coach.body.nutrition import GoalEntry, change_goal, goal_shown, unsafe_cut
from app.coach.endurance import thresholds
from app.coach.planning.settings import SettingsEntry, change_settings, settings_shown
from app.coach.shoes import ShoesEntry, shoes_from, shoes_shown
from app.coach.strength.gym_entry import shown_gyms
from app.engine import destinations
from app.engine.arguments import (
    WEEKDAYS,
    Arguments,
    Day,
    Name,
    PublishTargets,
    Text,
    WeekdayName,
    WriteTarget,
    Zone,
    require_in_order,
)
from app.engine.consent import NeedsApproval, require_approval
from app.engine.person import Person
from app.engine.results import plain
from app.engine.sync import refresh
from app.engine.writes import Outcome, save, send
from app.errors import BadInput, SpotterError
from app.records import weigh_ins
from app.records.profile import PROFILE
from app.records.profile_changes import save_profile
from app.training.body import GoalWeight
from app.training.calendar import Trip
from app.training.deficits import is_minor
from app.training.findings import Finding, Refused
from app.training.injuries.notes import ask_pregnant, ask_red_flags
from app.training.profile import Experience, Profile, Sex
from app.training.units import Units, UnitSystem, rounded
from app.training.values import Json
from app.vault.reading import Draft

_HEALTH = ("pregnant", "birth_date", "height_cm")  # what a cut's safety depends on
_NOT_PREGNANT = (
    "Change your profile from pregnant to not pregnant. This ends its cautions on training and on eating less."
)
_OF_AGE = "Change your date of birth so that you are 18 or over. This allows a diet to lose weight."


class TripEntry(Arguments):
    start_date: Day
    end_date: Day
    timezone: Zone

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        require_in_order(self.start_date, self.end_date)
        return self


class AthleteUpdate(thresholds.ThresholdUpdate):
    name: Name | None = None
    timezone: Annotated[Zone | None, Field(description="IANA name")] = None
    units: UnitSystem | None = None
    week_start: WeekdayName | None = None
    birth_date: Day | None = None
    sex: Sex | None = None
    height_cm: Annotated[float, Field(ge=80, le=260)] | None = None
    pregnant: bool | None = None
    experience: Experience | None = None
    goals: Text | None = None
    notes: Text | None = None
    trips: Annotated[list[TripEntry] | None, Field(max_length=100, description="replaces all trips")] = None
    shoes: Annotated[list[ShoesEntry] | None, Field(max_length=100, description="replaces all pairs")] = None
    default_target: Annotated[WriteTarget | None, Field(description="default `to` of writes")] = None
    publish_to: PublishTargets | None = None
    nutrition: GoalEntry | None = None
    planning: Annotated[SettingsEntry | None, Field(description="a list replaces the old one")] = None
    dry_run: bool = False


async def get_athlete(person: Person, _: Arguments) -> Json:
    await refresh(person, "gyms", "injuries")
    profile = await person.profile()
    now = profile.calendar.local(person.now())
    return {
        "units": profile.display_units,
        "today": now.date(),
        "weekday": WEEKDAYS[now.weekday()],
        "local_time": now.time(),
        "week_start_date": profile.calendar.week_start(now.date()),
        **_shown(profile, profile.display_units),
        "age": profile.age_on(now.date()),
        **await thresholds.shown(person.store, now.date()),
        "gyms": await shown_gyms(person.store),
        "nutrition": await goal_shown(person.store, profile.display_units),
        "planning": await settings_shown(person.store, profile.display_units),
        "note": None if profile.timezone else "The time zone is unknown, so dates are UTC. Ask, then update_athlete.",
    }


async def update_athlete(person: Person, update: AthleteUpdate) -> Json:
    """What is said of the person's health is saved, even where the rest is refused or has to wait."""
    try:
        return await _update(person, update)
    except SpotterError as error:
        if person.approval or not (facts := await _health_facts(person, update, error)):
            raise
        saved = await _update(person, AthleteUpdate.model_construct(**facts, dry_run=update.dry_run))
        if isinstance(error, NeedsApproval):
            error.done = saved
            raise
        refusals = plain(error.findings) if isinstance(error, Refused) else []
        cause = "It was refused: see findings." if refusals else str(error)
        return saved | {
            "status": "dry_run" if update.dry_run else "partial",
            "findings": [*refusals, *saved.get("findings", ())] or None,
            "note": f"Only this is saved: {', '.join(facts)}. Mend the rest and send it again. {cause}",
        }


async def _health_facts(person: Person, update: AthleteUpdate, error: SpotterError) -> Json:
    """Any other mistake may be in the date or the height itself, so it lets only a pregnancy through."""
    unsafe = isinstance(error, Refused) and any(each.code == "deficit_unsafe" for each in error.findings)
    names = _HEALTH if unsafe or isinstance(error, NeedsApproval) else ("pregnant",)
    facts: Json = {name: fact for name in names if (fact := getattr(update, name)) or (unsafe and fact is False)}
    profile = await person.profile()
    held = _loosened(profile, replace(profile, **facts), await person.today())
    facts = {name: fact for name, fact in facts.items() if name not in held}
    return facts | {"notes": update.notes} if facts and update.notes else facts


def _loosened(before: Profile, after: Profile, today: date) -> dict[str, str]:
    """The changes that only the athlete can approve, in words, by field."""
    found = {}
    if before.pregnant and not after.pregnant:
        found["pregnant"] = _NOT_PREGNANT
    if is_minor(before, today) and not is_minor(after, today):
        found["birth_date"] = _OF_AGE
    return found


def _questions(update: AthleteUpdate, profile: Profile) -> tuple[Finding, ...]:
    found = ask_red_flags(update.notes, pregnant=bool(profile.pregnant))
    if update.notes or update.goals or update.nutrition:
        found += ask_pregnant(profile.own_words, pregnant=profile.pregnant)
    return tuple(found)


async def _update(person: Person, update: AthleteUpdate) -> Json:
    today = await person.today()
    if update.birth_date and update.birth_date >= today:
        raise BadInput("birth_date must be in the past.")
    units = Units.of(update.units) if update.units else (await person.profile()).display_units
    changes = _profile_changes(update, units)
    if not (changes or update.sets_thresholds or update.nutrition or update.planning):
        raise BadInput("Nothing to change: give at least one field.")

    async def change(draft: Draft) -> Outcome:
        before = await draft.read(PROFILE)
        supplied_by = {name: source for name, source in before.supplied_by.items() if name not in changes}
        after = replace(before, **changes, supplied_by=supplied_by)
        require_approval(person.approval, list(_loosened(before, after, today).values()))
        await save_profile(draft, after)
        nutrition, findings = await change_goal(draft, update.nutrition, after.display_units, today)
        findings += await unsafe_cut(draft, today) if changes.keys() & _HEALTH else ()
        findings += _questions(update, after)
        changed = _differences(before, after) | await thresholds.update(draft, update, today) | nutrition
        changed |= await change_settings(draft, update.planning, after.display_units, today, person.approval)
        return Outcome(id="athlete", shown={"units": after.display_units, "changed": changed}, findings=findings)

    goal_kg = units.to_kg(update.nutrition.goal_weight) if update.nutrition else None
    if goal_kg is None:
        return await save(person, change, dry_run=update.dry_run)
    return await _save_with_goal(person, change, GoalWeight(kg=goal_kg), dry_run=update.dry_run)


async def _save_with_goal(
    person: Person, change: Callable[[Draft], Awaitable[Outcome]], goal: GoalWeight, *, dry_run: bool
) -> Json:
    """Make the change, and send the goal weight to the app that takes the person's weigh-ins, if there is one."""
    route = await destinations.route(person, goal, None, dry_run)
    if route.destination is None:
        return await save(person, change, dry_run=dry_run)
    outcome = await person.store.change(change, dry_run=True)  # every check, before anything is sent

    async def conclude(draft: Draft, _: str) -> Outcome:
        await change(draft)
        await weigh_ins.store_goal(draft, "spotter", None)  # drop our own copy, so that a later change in the app shows
        return outcome

    return await send(person, partial(route.destination.add, person, goal), conclude, dry_run=dry_run)


def _profile_changes(update: AthleteUpdate, units: Units) -> Json:
    given = update.model_dump(exclude_none=True, include={each.name for each in fields(Profile)} - {"trips", "shoes"})
    changes = {name: None if fact == "" else fact for name, fact in given.items()}  # empty text clears a field
    if update.week_start:
        changes["first_weekday"] = WEEKDAYS.index(update.week_start)
    if update.trips is not None:
        changes["trips"] = _trips(update.trips)
    if update.shoes is not None:
        changes["shoes"] = shoes_from(update.shoes, units)
    return changes


def _trips(entries: list[TripEntry]) -> tuple[Trip, ...]:
    trips = [Trip(start=each.start_date, end=each.end_date, zone=each.timezone) for each in entries]
    trips.sort(key=lambda trip: trip.start)
    for earlier, later in pairwise(trips):
        if later.start <= earlier.end:
            raise BadInput(f"Two trips both cover {later.start}. End the first one the day before.")
    return tuple(trips)


def _shown(profile: Profile, units: Units) -> Json:
    trips = [{"start_date": each.start, "end_date": each.end, "timezone": each.zone} for each in profile.trips]
    return {
        "name": profile.name,
        "timezone": profile.timezone,
        "unit_system": profile.units or "metric",
        "week_start": WEEKDAYS[profile.calendar.first_weekday],
        "birth_date": profile.birth_date,
        "sex": profile.sex,
        "height_cm": rounded(profile.height_cm),
        "pregnant": profile.pregnant,
        "experience": profile.experience,
        "goals": profile.goals,
        "notes": profile.notes,
        "trips": trips or None,
        "shoes": shoes_shown(profile.shoes, units),
        "default_target": profile.default_target,
        "publish_to": profile.publish_to,
    }


def _differences(before: Profile, after: Profile) -> Json:
    old, new = _shown(before, after.display_units), _shown(after, after.display_units)
    return {name: {"from": old[name], "to": new[name]} for name in new if old[name] != new[name]}
