"""How far each pair of shoes has run."""

from collections.abc import Sequence
from dataclasses import field
from datetime import date

from app.coach.history import duplicate_days, maybe_twice_note, summary_of
from app.coach.trends.query import MetricQuery
from app.engine.person import Person
from app.records.exercises import catalogue_of
from app.records.months import Month
from app.records.profile import PROFILE
from app.records.summaries import Summary
from app.training.duplicates import without_duplicates
from app.training.shoes import Shoes, runs_by_pair
from app.training.totals import Totals, join_totals, totals_of
from app.training.units import Units
from app.training.values import Json, value
from app.training.workouts import known_sum
from app.vault.reading import Reader


@value
class _Mileage:
    by_pair: dict[str, Totals] = field(default_factory=dict)  # by name
    unassigned: int = 0  # the rest count only runs in a saved pair
    unmeasured: int = 0
    duplicates: tuple[date, ...] = ()  # the day of each that may be recorded twice


async def _of_month(reader: Reader, month: Month) -> _Mileage:
    pairs = (await reader.read(PROFILE)).shoes
    runs = runs_by_pair(month.own(without_duplicates(month.with_margin, await catalogue_of(reader))), pairs)
    assigned = [run for pair in pairs for run in runs[pair]]
    return _Mileage(
        by_pair={pair.name: totals_of(runs[pair], None) for pair in pairs if runs[pair]},
        unassigned=len({each.id for each in runs[None]}),
        unmeasured=len({each.id for each in assigned if each.distance_m is None}),
        duplicates=duplicate_days(assigned),
    )


def _join(parts: Sequence[_Mileage]) -> _Mileage:
    names = {name for each in parts for name in each.by_pair}
    return _Mileage(
        by_pair={it: join_totals([each.by_pair[it] for each in parts if it in each.by_pair]) for it in names},
        unassigned=sum(each.unassigned for each in parts),
        unmeasured=sum(each.unmeasured for each in parts),
        duplicates=tuple(day for each in parts for day in each.duplicates),
    )


_MILEAGE = Summary("shoe_mileage", _Mileage, _of_month, _join)


async def shoe_mileage(person: Person, _: MetricQuery) -> Json:
    found, profile = await summary_of(person, _MILEAGE), await person.profile()
    remarks = (
        None if profile.shoes else "No shoes are saved. Add them with update_athlete.",
        f"Runs that lack a distance, and add none: {found.unmeasured}." if found.unmeasured else None,
        maybe_twice_note(found.duplicates),
    )
    return {
        "shoes": [_row(each, found.by_pair.get(each.name, Totals()), profile.display_units) for each in profile.shoes],
        "unassigned_runs": found.unassigned,
        "note": " ".join(filter(None, remarks)) or None,
    }


def _row(pair: Shoes, runs: Totals, units: Units) -> Json:
    metres = known_sum([pair.start_distance_m, *runs.distance_m])
    distance, limit = units.show_distance(metres if runs.workouts else metres or 0), units.show_distance(pair.limit_m)
    return {
        "name": pair.name,
        "distance": distance,
        "runs": runs.workouts,
        "limit": limit,
        "worn_out": distance >= limit if limit and distance is not None else None,
    }
