"""Reading, logging and deleting weigh-ins."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from typing import Annotated

from pydantic import Field

from app.coach.body.nutrition import unsafe_cut
from app.coach.body.weigh_in_entry import (
    CM_PER,
    COMPARED_WITHIN,
    WeighInEntry,
    apply_entry,
    check_change,
    check_values,
    length_unit_of,
)
from app.engine import destinations
from app.engine.arguments import DateRange
from app.engine.person import Person
from app.engine.results import rows_that_fit
from app.engine.sync import refresh
from app.engine.writes import Deliver, Outcome, save, send
from app.errors import BadInput
from app.records import weigh_ins
from app.records.profile import PROFILE
from app.training import body
from app.training.attribution import attribution_of
from app.training.findings import raise_if_refused
from app.training.ids import new_id
from app.training.sources import Source
from app.training.units import Units, rounded
from app.training.values import Json
from app.vault.reading import Draft, Reader


class BodyQuery(DateRange):
    limit: Annotated[int, Field(ge=1, le=1000)] = 60


async def get_bodyweight(person: Person, query: BodyQuery) -> Json:
    units, today = (await person.profile()).display_units, await person.today()
    start, end = query.start_date or date.min, query.end_date or today
    await refresh(person, "body")
    found = await weigh_ins.abridged(person.store, start, end)
    weighed = [each for each in found.readings if each.weight_kg]
    newest = await weigh_ins.newest(person.store, start, end, query.limit)
    goal = await weigh_ins.goal_weight_kg(person.store)
    rows = rows_that_fit((_row(each, units, goal) for each in reversed(newest)), room=36_000)[::-1]
    return {
        "units": _units(units),
        "goal_weight": units.show_weight(goal),
        "count": found.count,
        "latest": _latest(weighed, units, goal) if weighed else None,
        "trend": _trend(weighed, units) if len(weighed) > 1 else None,
        "composition": _composition(found.readings, units) or None,
        "entries": rows,
        "attribution": attribution_of(part for each in found.readings for part in each.parts),
        "note": _note(len(rows), found.count) if found.count else await _why_empty(person.store),
    }


async def log_bodyweight(person: Person, entry: WeighInEntry) -> Json:
    """Spotter keeps one weigh-in a day: logging a date again corrects it, or adds to it."""
    today, units = await person.today(), (await person.profile()).display_units
    day = entry.date or today
    if day > today:
        raise BadInput(f"That date is still to come: it is {today} for this person. Set a goal with update_athlete.")
    if not (entry.weight or entry.body_fat_pct or entry.lean_mass or entry.muscle_mass or entry.measurements):
        raise BadInput("Nothing to log: give a weight, body_fat_pct, lean_mass, muscle_mass or measurements.")
    earlier = next(iter(await weigh_ins.stored(person.store, "spotter", day, day)), None)
    weigh_in = apply_entry(earlier or body.WeighIn(source="spotter", key=new_id("log"), day=day), entry, units)
    around = await weigh_ins.between(person.store, day - COMPARED_WITHIN, day + COMPARED_WITHIN)
    others = [each for each in around if each.id != weigh_in.id]
    findings = raise_if_refused(check_values(weigh_in, units) or check_change(weigh_in, others, units))
    to = entry.to or ("spotter" if earlier else None)  # a correction stays with what it corrects
    route = await destinations.route(person, weigh_in, to, entry.dry_run)
    app = await destinations.default_target(person)

    async def conclude(draft: Draft, id: str) -> Outcome:
        shown = {
            "units": _units(units),
            "weigh_in": _figures(weigh_in, units, await weigh_ins.goal_weight_kg(draft)),
            "was": _figures(earlier, units) if earlier and earlier.id == id else None,
            "to": route.to,
        }
        return Outcome(id=id, shown=shown, findings=(*findings, *await unsafe_cut(draft, today)))

    async def keep(draft: Draft) -> Outcome:
        await weigh_ins.store(draft, "spotter", [weigh_in])
        return await conclude(draft, weigh_in.id)

    async def keep_too(draft: Draft, _: str) -> Outcome:
        kept = await keep(draft)
        theirs = tuple(each.id for each in await weigh_ins.stored(draft, app, day, day))
        return replace(kept, shown=kept.shown | {"weight_corrected_in": app}, touched=theirs)

    if route.destination:
        deliver = partial(route.destination.add, person, weigh_in)
        return await send(person, deliver, conclude, dry_run=route.dry_run, creates=entry)
    if entry.weight and not entry.to and (correct := await _correction_in(person, app, weigh_in)):
        return await send(person, correct, keep_too, dry_run=route.dry_run, creates=entry)
    return await save(person, keep, dry_run=route.dry_run, creates=entry)


async def delete_weigh_in(person: Person, id: str, dry_run: bool) -> Json:
    reading, units = await weigh_ins.find(person.store, id), (await person.profile()).display_units
    if reading is None:
        raise BadInput("No weigh-in has this id; it may have been deleted. Take ids from get_bodyweight.")
    copies = {part.source: [part] for part in reading.parts}
    deliver, reached = await destinations.removal(person, body.WeighIn, copies)
    removed = [source for source in copies if source == "spotter" or source in reached]
    others = [part for part in reading.parts if part.source not in removed]

    async def conclude(draft: Draft, _: str) -> Outcome:
        await weigh_ins.store(draft, "spotter", deleted=[part.key for part in copies.get("spotter", ())])
        await weigh_ins.hide(draft, others)
        shown = {
            "units": _units(units),
            "weigh_in": _figures(reading, units),
            "removed": removed or None,
            "hidden": [part.source for part in others] or None,
        }
        return Outcome(id=reading.id, shown=shown, touched=tuple(part.id for part in reading.parts))

    return await send(person, deliver, conclude, dry_run=dry_run)


async def shown_weigh_in(reader: Reader, id: str | None) -> Json:
    """Empty if there is none."""
    reading, units = await weigh_ins.find(reader, id), (await reader.read(PROFILE)).display_units
    return {"units": _units(units), "weigh_in": _row(reading, units, None)} if reading else {}


async def _correction_in(person: Person, app: Source, ours: body.WeighIn) -> Deliver | None:
    """The app where this day's weight went takes the new one, though it has no place for the rest."""
    editor = await destinations.editor(person, body.WeighIn, app)
    same_day = await weigh_ins.stored(person.store, app, ours.day, ours.day)
    theirs = next((each for each in same_day if each.weight_kg), None)
    if editor is None or theirs is None:
        return None
    return partial(editor.change, person, theirs, replace(theirs, weight_kg=ours.weight_kg))


def _units(units: Units) -> Json:
    return {"weight": units.weight, "length": length_unit_of(units)}


def _figures(weigh_in: body.WeighIn, units: Units, goal_kg: float | None = None) -> Json:
    weight, cm = weigh_in.weight_kg, CM_PER[length_unit_of(units)]
    return {
        "date": weigh_in.day,
        "weight": units.show_weight(weight),
        "delta_vs_goal": units.show_weight(weight - goal_kg) if weight and goal_kg else None,
        "body_fat_pct": rounded(weigh_in.body_fat_pct),
        "lean_mass": units.show_weight(weigh_in.lean_mass_kg),
        "muscle_mass": units.show_weight(weigh_in.muscle_mass_kg),
        "measurements": {site: rounded(size / cm, 2) for site, size in weigh_in.measurements_cm.items()} or None,
    }


def _row(reading: body.Reading, units: Units, goal_kg: float | None) -> Json:
    sources = sorted({each.source for each in reading.parts})
    return {"id": reading.id, **_figures(reading, units, goal_kg), "sources": sources}


def _latest(weighed: Sequence[body.Reading], units: Units, goal_kg: float | None) -> Json:
    """The last weigh-in, with the weight of its day."""
    last = weighed[-1]
    same_day = [each for each in weighed if each.day == last.day]
    row = _row(replace(last, weight_kg=body.daily_weights(same_day)[last.day]), units, goal_kg)
    return row | {"mean_of_weigh_ins": len(same_day) if len(same_day) > 1 else None}


def _trend(weighed: Sequence[body.Reading], units: Units) -> Json:
    first, last, weights = weighed[0], weighed[-1], body.daily_weights(weighed)
    return {
        "since": first.day,
        "change": units.show_weight(weights[last.day] - weights[first.day]),
        "average_7_days": units.show_weight(body.average_kg(weighed, last.day)),
        "weekly_change": units.show_weight(body.weekly_change_kg(weighed, last.day)),
    }


def _composition(found: Sequence[body.Reading], units: Units) -> Json:
    """The latest of each figure besides weight, and how far it has moved since the first."""
    series: dict[str, list[tuple[date, float]]] = {}
    for each in found:
        figures = _figures(each, units)
        masses = {name: figures[name] for name in ("body_fat_pct", "lean_mass", "muscle_mass") if figures[name]}
        for name, figure in (masses | (figures["measurements"] or {})).items():
            series.setdefault(name, []).append((each.day, figure))
    return {
        name: {"latest": last[1], "date": last[0], "change": rounded(last[1] - earlier[0][1], 2) if earlier else None}
        for name, (*earlier, last) in series.items()
    }


async def _why_empty(reader: Reader) -> str:
    if not (readings := (await weigh_ins.abridged(reader)).readings):
        return "No weigh-ins yet. Add one with log_bodyweight."
    return f"No weigh-in on these dates. They run from {readings[0].day} to {readings[-1].day}."


def _note(shown: int, found: int) -> str | None:
    return f"Showing the last {shown} of {found}. Set end_date for earlier ones." if shown < found else None
