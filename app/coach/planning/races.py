"""Entering, changing and deleting races."""

import re
from dataclasses import replace
from datetime import date
from typing import Annotated

from pydantic import Field

from app.coach.planning.season_views import phases_shown, race_shown
from app.coach.planning.words import OPTIONAL, SportWord, one_of
from app.engine.arguments import AS_TEXT, Arguments, Day, DistanceUnitName, Id, Name, Text, resolved
from app.engine.person import Person
from app.engine.writes import Outcome, save
from app.errors import BadInput
from app.records.injury_gate import gate_of
from app.records.plan import SEASON, SETTINGS
from app.records.profile import PROFILE
from app.training.findings import Finding, warning
from app.training.ids import new_id
from app.training.injuries.gate import InjuryGate
from app.training.season.races import Race, Result, Surface, course_brief
from app.training.season.rules import Priority
from app.training.season.season import Season
from app.training.sports import family
from app.training.units import Units, seconds_of
from app.training.values import Json
from app.vault.reading import Draft

MAX_RACES = 500
_LONGEST_M = 6_000_000
_FASTEST = {"running": 10.5, "swimming": 2.5, "walking": 5}  # metres a second
_FASTEST_OTHERWISE = 25

_Surface = Annotated[Surface, one_of("surface", Surface), AS_TEXT]


class RaceEntry(Arguments):
    id: Annotated[Id | None, OPTIONAL] = None
    name: Name | None = None
    date: Day | None = None
    sport: Annotated[SportWord | None, OPTIONAL] = None
    distance: Annotated[float, Field(gt=0)] | None = None
    distance_unit: DistanceUnitName | None = None
    priority: Annotated[Priority, resolved(str.upper)] | None = None
    days: Annotated[int, Field(ge=1, le=30)] | None = None
    goal_time: Annotated[str | None, Field(max_length=12, description="H:MM:SS")] = None
    climb_m: Annotated[float, Field(ge=0, le=100_000)] | None = None
    altitude_m: Annotated[float, Field(ge=-500, le=7000)] | None = None
    surface: Annotated[_Surface | None, OPTIONAL] = None
    url: Annotated[str, Field(max_length=500)] | None = None
    notes: Text | None = None
    result: Annotated[str | None, Field(max_length=12, description="H:MM:SS, finished, dnf or dns")] = None
    debrief: Text | None = None
    dry_run: bool = False


async def save_race(person: Person, entry: RaceEntry) -> Json:
    async def change(draft: Draft) -> Outcome:
        profile, season = await draft.read(PROFILE), await draft.read(SEASON)
        today, units = profile.calendar.local(person.now()).date(), profile.display_units
        old = _find(season, entry.id) if entry.id else None
        race = _edited(old or _new(entry, season, today), entry, units.overridden(distance=entry.distance_unit))
        _check(race, today)
        others = [each for each in season.races if each.id != race.id]
        season = replace(season, races=tuple(sorted([*others, race], key=lambda each: each.day)))
        draft.put(SEASON, season)
        edits = (await draft.read(SETTINGS)).templates
        spans = [each for each in season.draft(edits) if each.race_id == race.id]
        shown = {
            "units": units,
            "race": race_shown(race, today, units) | {"id": None},
            "was": race_shown(old, today, units) if old and entry.dry_run else None,
            "course": (course_brief(race) or None) if race in season.upcoming(today) else None,
            "phases": phases_shown(spans, season, edits, today) or None,
        }
        return Outcome(id=race.id, shown=shown, findings=_cautions(race, await gate_of(draft, person.now())))

    return await save(person, change, dry_run=entry.dry_run, creates=None if entry.id else entry)


async def delete_race(person: Person, id: str, dry_run: bool) -> Json:
    async def change(draft: Draft) -> Outcome:
        season = await draft.read(SEASON)
        race = _find(season, id)
        draft.put(SEASON, replace(season, races=tuple(each for each in season.races if each.id != id)))
        return Outcome(id=id, shown={"deleted": {"name": race.name, "date": race.day}})

    return await save(person, change, dry_run=dry_run)


def _cautions(race: Race, gate: InjuryGate) -> tuple[Finding, ...]:
    """A race is a date in the diary, so it is saved whatever speaks against taking part."""
    if race.day < gate.today:
        return ()
    if gate.stopped:
        message = "All training is stopped until a doctor has cleared it, and so is racing."
        return (warning("injury_restriction", race.name, message, "Tell the person."),)
    if limits := gate.return_limits(race.sport, race.day):
        message = f"It falls in stage {limits.stage} of a return, which allows effort up to {limits.effort}."
        return (warning("return_too_much", race.name, message, "Advise against racing it."),)
    return ()


def _find(season: Season, id: str) -> Race:
    if race := next((each for each in season.races if each.id == id), None):
        return race
    raise BadInput("No race has this id. Take ids from get_season, or leave id out to add a race.")


def _new(entry: RaceEntry, season: Season, today: date) -> Race:
    if not (entry.name and entry.date and entry.sport):
        raise BadInput("A new race needs a name, a date and a sport. To change a race, give its id.")
    for race in season.races:
        if (race.day, race.name.casefold()) == (entry.date, entry.name.casefold()):
            raise BadInput(f"This race is already entered. To change it, give its id: {race.id}")
    if len(season.races) >= MAX_RACES:
        raise BadInput(f"{MAX_RACES} races are kept at most. Delete an old one first.")
    priority: Priority = "B" if any(each.priority == "A" for each in season.upcoming(today)) else "A"
    return Race(
        id=new_id("race"), name=entry.name, day=entry.date, sport=entry.sport, priority=priority, entered_on=today
    )


def _edited(race: Race, entry: RaceEntry, units: Units) -> Race:
    """Empty text clears a field."""
    as_given = {"name", "sport", "priority", "days", "climb_m", "altitude_m", "surface", "url", "notes"}
    given = entry.model_dump(include=as_given, exclude_none=True)
    changes: Json = {name: None if each == "" else each for name, each in given.items()}
    if entry.goal_time is not None:
        changes["goal_s"] = seconds_of(entry.goal_time) if entry.goal_time else None
    distance_m = units.to_metres(entry.distance) or race.distance_m
    return replace(race, **changes, day=entry.date or race.day, distance_m=distance_m, result=_result(race, entry))


def _result(race: Race, entry: RaceEntry) -> Result | None:
    notes = (race.result.notes if race.result else None) if entry.debrief is None else entry.debrief or None
    match entry.result and entry.result.lower():
        case None if race.result:
            return replace(race.result, notes=notes)
        case None if notes:
            raise BadInput("A debrief goes with a result. Give result too: a time, finished, dnf or dns.")
        case None | "":
            return None
        case "finished" | "dnf" | "dns" as outcome:
            return Result(outcome=outcome, notes=notes)
        case time:
            return Result(outcome="finished", seconds=seconds_of(time), notes=notes)


def _check(race: Race, today: date) -> None:
    if race.url and not re.fullmatch(r"https?://\S+", race.url):
        raise BadInput("url must start with https:// or http://, and hold no spaces.")
    if (race.distance_m or 0) > _LONGEST_M:
        raise BadInput("No race is that long. Check distance, or give distance_unit.")
    if race.result and race.is_entered and race.day > today:
        raise BadInput(f"This race is on {race.day} and today is {today}, so its only possible result is dns.")
    fastest = _FASTEST.get(family(race.sport), _FASTEST_OTHERWISE)
    for seconds in filter(None, [race.goal_s, race.result.seconds if race.result else None]):
        if (race.distance_m or 0) / seconds > fastest:
            raise BadInput("Nobody is that fast. Give times as H:MM:SS, such as 3:30:00, and check distance.")
