"""The person's training load, as values. `load_views` turns them into answers."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from functools import cached_property

from app.coach.history import add_notices
from app.engine.person import Person
from app.engine.sync import refresh
from app.records import fitness, history, recordings
from app.records.profile import PROFILE
from app.training.duplicates import counted
from app.training.endurance.fitness import DeviceFitness
from app.training.endurance.thresholds import Thresholds
from app.training.load import capacity, intensity, points, series
from app.training.profile import Profile
from app.training.sports import Sport, family
from app.training.workouts import Workout
from app.vault.reading import Reader

# What is older weighs under a ten-thousandth in today's fitness, which is less than it is rounded by.
_MATTERS_FOR = timedelta(days=400)


@dataclass(frozen=True)
class TrainingLoad:
    """The history up to a day. Each figure takes one pass over it, made when it is first asked for."""

    day: date
    workouts: Sequence[Workout]  # oldest first
    scored: Sequence[
        points.ScoredWorkout
    ]  # the same as they are `counted`, with their points and whether they were hard
    profile: Profile
    thresholds: Thresholds
    device: DeviceFitness
    _sports: dict[Sport, "TrainingLoad"] = field(default_factory=dict, init=False)

    @cached_property
    def daily(self) -> list[series.DayLoad]:
        return series.daily(self.scored, self.day)

    @cached_property
    def status(self) -> series.LoadStatus | None:
        return series.load_status(self.daily)

    @cached_property
    def capacities(self) -> dict[Sport, capacity.Capacity]:
        first_day = self.workouts[0].day if self.workouts else self.day
        return capacity.capacities((each.workout for each in self.scored), self.day, first_day)

    @cached_property
    def split(self) -> intensity.Split | None:
        recent = (each.workout for each in self.last(series.CHRONIC_DAYS))
        return intensity.split(recent, self.thresholds, self.device)

    def last(self, days: int) -> list[points.ScoredWorkout]:
        return [each for each in self.scored if (self.day - each.workout.day).days < days]

    def workouts_of_last(self, days: int) -> list[Workout]:
        return [each for each in self.workouts if (self.day - each.day).days < days]

    def of_sport(self, sport: Sport) -> "TrainingLoad":
        """The same figures for one family of sports: running includes trail running."""
        broader = family(sport)
        if broader not in self._sports:
            scored = [each for each in self.scored if family(each.workout.sport) == broader]
            self._sports[broader] = replace(self, scored=scored)
        return self._sports[broader]


async def training_load(person: Person, day: date | None = None) -> TrainingLoad:
    """As of today or an earlier day, after refreshing stale sources."""
    await refresh(person, "workouts", "fitness")
    today = await person.today()
    load = await person.store.derived(_load_of, history.EARLIEST, today, min(day or today, today))
    await add_notices(person, history.EARLIEST, today)
    return load


async def stored_load(reader: Reader, today: date) -> TrainingLoad:
    """Today's figures without a refresh, as a draft needs them, from only as much history as bears on them."""
    latest = await recordings.latest_day(reader, today)
    return await reader.derived(_load_of, (latest or today) - _MATTERS_FOR, today, today)


async def _load_of(reader: Reader, start: date, today: date, day: date) -> TrainingLoad:
    workouts = await history.between(reader, start, today)
    profile, thresholds = await reader.read(PROFILE), await fitness.thresholds(reader)
    scored = [
        each for each in points.score_workouts(counted(workouts), thresholds, profile.sex) if each.workout.day <= day
    ]
    return TrainingLoad(
        day, [each for each in workouts if each.day <= day], scored, profile, thresholds, await fitness.device(reader)
    )
