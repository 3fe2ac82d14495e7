"""The person's training load, as values. `load_views` turns them into answers."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from functools import cached_property

from app.pacing import paced
from app.records import fitness, history, recordings
from app.records.endurance import SPANS
from app.records.months import MARGIN
from app.records.profile import PROFILE
from app.records.summaries import summarize
from app.training.calendar import DAY
from app.training.duplicates import counted
from app.training.endurance.fitness import DeviceFitness
from app.training.endurance.thresholds import Thresholds
from app.training.load import capacity, intensity, points, series
from app.training.load.spans import SportSpan, spans_of, whole_span
from app.training.profile import Profile
from app.training.sports import Sport, family
from app.training.workouts import Workout
from app.vault.reading import Reader

# What is older weighs under a ten-thousandth in today's fitness, which is less than it is rounded by.
_MATTERS_FOR = timedelta(days=400)
_LEAD_IN = timedelta(days=500)  # for figures that are shown to a tenth, whose last digit should not turn on it


@dataclass(frozen=True)
class TrainingLoad:
    """The history up to a day. Each figure takes one pass over it, made when it is first asked for."""

    day: date
    workouts: Sequence[Workout]  # oldest first
    scored: Sequence[points.ScoredWorkout]  # the same as they are `counted`, with their points
    profile: Profile
    thresholds: Thresholds
    device: DeviceFitness
    start: date = date.min  # workouts before it are left out
    spans: Mapping[Sport, SportSpan] | None = None  # of those too, where they are known
    _sports: dict[Sport, "TrainingLoad"] = field(default_factory=dict, init=False)

    @cached_property
    def span(self) -> SportSpan | None:
        spans = spans_of(each.workout for each in self.scored) if self.spans is None else self.spans
        return whole_span(list(spans.values())) if spans else None

    @cached_property
    def status(self) -> series.LoadStatus | None:
        return series.load_status(self.days_from(self.day - series.FITNESS_DAYS * DAY))

    @cached_property
    def capacities(self) -> dict[Sport, capacity.Capacity]:
        firsts = [each.day for each in self.workouts[:1]] + [each.first for each in (self.spans or {}).values()]
        first_day = min(firsts, default=self.day)
        return capacity.capacities((each.workout for each in self.scored), self.day, first_day)

    @cached_property
    def split(self) -> intensity.Split | None:
        recent = (each.workout for each in self.last(series.CHRONIC_DAYS))
        return intensity.split(recent, self.thresholds, self.device)

    def days_from(self, since: date) -> list[series.DayLoad]:
        began_earlier = any((each.first_with_points or date.max) < self.start for each in (self.spans or {}).values())
        return series.daily(self.scored, self.day, self.start if began_earlier else None, since)

    def last(self, days: int) -> list[points.ScoredWorkout]:
        since = bisect_right(self.scored, self.day - timedelta(days=days), key=lambda each: each.workout.day)
        return list(self.scored[since:])

    def workouts_of_last(self, days: int) -> list[Workout]:
        since = bisect_right(self.workouts, self.day - timedelta(days=days), key=lambda each: each.day)
        return list(self.workouts[since:])

    def of_sport(self, sport: Sport) -> "TrainingLoad":
        """The same figures for one family of sports: running includes trail running."""
        broader = family(sport)
        if broader not in self._sports:
            scored = [each for each in self.scored if family(each.workout.sport) == broader]
            spans = self.spans and {name: each for name, each in self.spans.items() if name == broader}
            self._sports[broader] = replace(self, scored=scored, spans=spans)
        return self._sports[broader]


async def stored_load(reader: Reader, today: date) -> TrainingLoad:
    """Today's figures without a refresh, as a draft needs them, from only as much history as bears on them."""
    latest = await recordings.latest_day(reader, today)
    return await reader.derived(_load_of, (latest or today) - _MATTERS_FOR, today, today, size=_size)


def _size(load: TrainingLoad) -> int:
    return 180 * len(load.scored)


async def _load_of(reader: Reader, start: date, today: date, day: date) -> TrainingLoad:
    return await _scored(reader, await history.condensed(reader, start, today), start, day)


async def load_on(reader: Reader, day: date, shown_from: date, today: date) -> TrainingLoad:
    """As of today or an earlier day. Its days are right from `shown_from` on.

    What an RPE is worth comes from the year up to the latest workout, whichever days are asked about.
    """
    latest = max((each.last for each in (await summarize(reader, SPANS, end=today)).values()), default=today)
    start, last_year = shown_from - _LEAD_IN, latest - timedelta(days=points.DAYS_TO_CALIBRATE) - MARGIN
    workouts = await history.condensed(reader, min(start, last_year), min(day + MARGIN, today))
    workouts += await history.condensed(reader, max(last_year, day + MARGIN + DAY), today)
    load = await _scored(reader, workouts, min(start, last_year), day)
    return replace(load, spans=await summarize(reader, SPANS, end=day))


async def _scored(reader: Reader, workouts: Sequence[Workout], start: date, day: date) -> TrainingLoad:
    profile, thresholds = await reader.read(PROFILE), await fitness.thresholds(reader)
    every = points.score_workouts(counted(workouts), thresholds, profile.sex)
    scored = [each async for each in paced(every) if each.workout.day <= day]
    done = [each for each in workouts if each.day <= day]
    return TrainingLoad(day, done, scored, profile, thresholds, await fitness.device(reader), start)
