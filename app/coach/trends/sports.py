"""Figures of each sport, and running pace at a heart rate."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from app.coach.history import duplicates_note
from app.coach.trends.history import recorded_days, workouts_in
from app.coach.trends.query import Metric, MetricQuery, Ranges
from app.coach.trends.series import Figures
from app.coach.workouts.matches import Filter
from app.coach.workouts.workout_views import SUSPECT_FIX
from app.engine.person import Person
from app.pacing import give_way
from app.training.multisport import split_legs
from app.training.sports import Sport, family
from app.training.trends import pace
from app.training.trends.series import Sample, SampleSeries
from app.training.units import METRES_PER, rounded
from app.training.workouts import LEG_SPORTS, Workout, known_sum

_PACE = (
    "Values are seconds per {unit}, so falling is faster. Heat and hills are not allowed for. A run counts if it "
    f"has a distance, takes {pace.SHORTEST_RUN_S // 60} min or more, is not on trails, and its avg_hr is within "
    f"{pace.WITHIN_BPM} of heart_rate."
)


async def sport_figures(person: Person, query: MetricQuery, ranges: Ranges) -> Figures:
    workouts, units = await workouts_in(person, ranges.both), (await person.profile()).display_units
    by_sport = _by_sport(workouts, query.sport)
    await give_way()
    if query.metric == "distance" and not query.sport:
        by_sport = {sport: parts for sport, parts in by_sport.items() if _covers_distance(sport, parts)}
    parts = [part for each in by_sport.values() for part in each]
    unit, digits = {"distance": (METRES_PER[units.distance], 3), "duration_min": (60, 1)}.get(query.metric, (1, 1))
    return Figures(
        [
            SampleSeries(name=sport, samples=_samples(each, query.metric), statistic="sum")
            for sport, each in by_sport.items()
        ],
        unit=unit,
        digits=digits,
        recorded=await recorded_days(person),
        remarks=[duplicates_note(parts), _suspects_remark(each for each in parts if query.metric in each.suspect)],
    )


async def pace_figures(person: Person, query: MetricQuery, ranges: Ranges) -> Figures:
    runs = pace.comparable_runs(await workouts_in(person, ranges.both))
    heart_rate = query.heart_rate or pace.median_heart_rate(each for each in runs if each.day in ranges.asked)
    unit = (await person.profile()).display_units.distance
    return Figures(
        [SampleSeries(name="running", samples=pace.paces_at(runs, heart_rate), statistic="mean")],
        unit=1 / METRES_PER[unit],
        heading={"heart_rate": rounded(heart_rate)},
        remarks=[
            _PACE.format(unit=unit),
            duplicates_note(runs),
            _suspects_remark(each for each in runs if {*each.suspect} - {"avg_power"}),
        ],
    )


def _suspects_remark(suspects: Iterable[Workout]) -> str | None:
    days = [each.day for each in suspects]
    return f"A suspect figure counts as unknown, the latest on {max(days)}. {SUSPECT_FIX}" if days else None


def _covers_distance(sport: Sport, workouts: Iterable[Workout]) -> bool:
    """A run without a distance lacks it, and yoga does not."""
    return family(sport) in LEG_SPORTS or any(each.distance_m for each in workouts)


def _by_sport(workouts: Sequence[Workout], named: Sport | None) -> dict[Sport, list[Workout]]:
    if named:
        wanted = Filter(sport=named)
        return {named: [share for each in workouts for share in wanted.share_of(each)]}
    found = defaultdict(list)
    for each in split_legs(workouts):
        found[each.sport].append(each)
    return dict(sorted(found.items()))


def _samples(parts: Iterable[Workout], metric: Metric) -> list[Sample]:
    """Two legs of one workout are one sample."""
    by_workout = defaultdict(list)
    for each in parts:
        by_workout[each.day, each.id].append(each.distance_m if metric == "distance" else each.duration_s)
    return [
        Sample(day=day, value=1 if metric == "workouts" else known_sum(figures), workout_id=id)
        for (day, id), figures in by_workout.items()
    ]
