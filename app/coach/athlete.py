"""The athlete's profile: reading it and changing it."""

from dataclasses import fields, replace
from itertools import pairwise
from typing import Annotated, Self

from pydantic import Field, model_validator

from app.coach.arguments import WEEKDAYS, Arguments, Day, Name, Text, WeekdayName, Zone, require_in_order
from app.coach.body.goal_weight import save_with_goal
from app.coach.body.nutrition import GoalEntry, change_goal, goal_shown
from app.coach.endurance import thresholds
from app.coach.person import PROFILE, Person
from app.coach.planning.settings import SettingsEntry, change_settings, settings_shown
from app.coach.sources.sync import refresh
from app.coach.strength.gyms import shown_gyms
from app.coach.writes import Outcome
from app.errors import BadInput
from app.training.calendar import Trip
from app.training.profile import Experience, Outlet, Profile, Sex, Target
from app.training.units import Units, UnitSystem, rounded
from app.training.values import Json
from app.vault.reading import Draft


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
    experience: Experience | None = None
    goals: Text | None = None
    notes: Text | None = None
    trips: Annotated[list[TripEntry] | None, Field(max_length=100, description="replaces all trips")] = None
    default_target: Annotated[Target | None, Field(description="default `to` of writes")] = None
    publish_to: Annotated[tuple[Outlet, ...], Field(max_length=2)] | None = None
    nutrition: GoalEntry | None = None
    planning: Annotated[SettingsEntry | None, Field(description="a list replaces the old one")] = None
    dry_run: bool = False


async def get_athlete(person: Person) -> Json:
    await refresh(person, "gyms", "injuries")
    profile = await person.profile()
    now = profile.calendar.local(person.now())
    return {
        "units": profile.display_units,
        "today": now.date(),
        "weekday": WEEKDAYS[now.weekday()],
        "local_time": now.time(),
        "week_start_date": profile.calendar.week_start(now.date()),
        **_shown(profile),
        "age": profile.age_on(now.date()),
        **await thresholds.shown(person.store, now.date()),
        "gyms": await shown_gyms(person.store),
        "nutrition": await goal_shown(person.store, profile.display_units),
        "planning": await settings_shown(person.store, profile.display_units),
        "note": None if profile.timezone else "The time zone is unknown, so dates are UTC. Ask, then update_athlete.",
    }


async def update_athlete(person: Person, update: AthleteUpdate) -> Json:
    today = await person.today()
    if update.birth_date and update.birth_date >= today:
        raise BadInput("birth_date must be in the past.")
    changes = _profile_changes(update)
    if not (changes or update.sets_thresholds or update.nutrition or update.planning):
        raise BadInput("Nothing to change: give at least one field.")

    async def change(draft: Draft) -> Outcome:
        before = await draft.read(PROFILE)
        supplied_by = {name: source for name, source in before.supplied_by.items() if name not in changes}
        after = replace(before, **changes, supplied_by=supplied_by)
        draft.put(PROFILE, after)
        nutrition, findings = await change_goal(draft, update.nutrition, after.display_units, today)
        changed = _differences(before, after) | await thresholds.update(draft, update, today) | nutrition
        changed |= await change_settings(draft, update.planning, after.display_units, person.approval)
        return Outcome(id="athlete", shown={"units": after.display_units, "changed": changed}, findings=findings)

    units = Units.of(update.units) if update.units else (await person.profile()).display_units
    goal_kg = units.to_kg(update.nutrition.goal_weight) if update.nutrition else None
    return await save_with_goal(person, change, goal_kg, dry_run=update.dry_run)


def _profile_changes(update: AthleteUpdate) -> Json:
    given = update.model_dump(exclude_none=True, include={each.name for each in fields(Profile)} - {"trips"})
    changes = {name: fact or None for name, fact in given.items()}  # empty text clears a field
    if update.week_start:
        changes["first_weekday"] = WEEKDAYS.index(update.week_start)
    if update.trips is not None:
        changes["trips"] = _trips(update.trips)
    return changes


def _trips(entries: list[TripEntry]) -> tuple[Trip, ...]:
    trips = sorted(
        (Trip(start=each.start_date, end=each.end_date, zone=each.timezone) for each in entries),
        key=lambda trip: trip.start,
    )
    for earlier, later in pairwise(trips):
        if later.start <= earlier.end:
            raise BadInput(f"Two trips both cover {later.start}. End the first one the day before.")
    return tuple(trips)


def _shown(profile: Profile) -> Json:
    trips = [{"start_date": each.start, "end_date": each.end, "timezone": each.zone} for each in profile.trips]
    return {
        "name": profile.name,
        "timezone": profile.timezone,
        "unit_system": profile.units or "metric",
        "week_start": WEEKDAYS[profile.calendar.first_weekday],
        "birth_date": profile.birth_date,
        "sex": profile.sex,
        "height_cm": rounded(profile.height_cm),
        "experience": profile.experience,
        "goals": profile.goals,
        "notes": profile.notes,
        "trips": trips or None,
        "default_target": profile.default_target,
        "publish_to": profile.publish_to,
    }


def _differences(before: Profile, after: Profile) -> Json:
    old, new = _shown(before), _shown(after)
    return {name: {"from": old[name], "to": new[name]} for name in new if old[name] != new[name]}
