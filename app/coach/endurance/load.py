"""The person's training load, as values. `load_views` words them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import cached_property

from app.coach.endurance import fitness
from app.coach.person import PROFILE, Person
from app.coach.sources.sync import refresh
from app.coach.workouts import history, recordings
from app.training.endurance.fitness import DeviceFitness
from app.training.endurance.thresholds import Thresholds
from app.training.load import capacity, intensity, points, series
from app.training.profile import Profile
from app.training.sports import Sport, family
from app.vault.reading import Reader

# What is older weighs under a ten-thousandth in today's fitness, which is less than it is rounded by.
_MATTERS_FOR = timedelta(days=400)


@dataclass(frozen=True)
class TrainingLoad:
    """The history up to a day. Each figure takes one pass over it, made when it is first asked for."""

    day: date
    scored: Sequence[points.Scored]  # oldest first, each with its points and whether it was hard
    profile: Profile
    thresholds: Thresholds
    device: DeviceFitness
    _sports: dict[Sport, "TrainingLoad"] = field(default_factory=dict, init=False)

    @cached_property
    def daily(self) -> list[series.DayLoad]:
        return series.daily(self.scored, self.day)

    @cached_property
    def standing(self) -> series.Standing | None:
        return series.standing(self.daily)

    @cached_property
    def capacities(self) -> dict[Sport, capacity.Capacity]:
        return capacity.capacities((each.workout for each in self.scored), self.day)

    @cached_property
    def split(self) -> intensity.Split | None:
        recent = (each.workout for each in self.last(series.CHRONIC_DAYS))
        return intensity.split(recent, self.thresholds, self.device)

    def last(self, days: int) -> list[points.Scored]:
        return [each for each in self.scored if (self.day - each.workout.day).days < days]

    def of_sport(self, sport: Sport) -> "TrainingLoad":
        """The same figures for one sport and its kin: running includes trail running."""
        kin = family(sport)
        if kin not in self._sports:
            scored = [each for each in self.scored if family(each.workout.sport) == kin]
            self._sports[kin] = TrainingLoad(self.day, scored, self.profile, self.thresholds, self.device)
        return self._sports[kin]


async def training_load(person: Person, day: date | None = None) -> TrainingLoad:
    """As of today or an earlier day, after refreshing stale sources."""
    await refresh(person, "workouts", "fitness")
    today = await person.today()
    await history.own_up(person, history.EARLIEST, today)
    return await person.store.derived(_load_of, history.EARLIEST, today, min(day or today, today))


async def stored_load(reader: Reader, today: date) -> TrainingLoad:
    """Today's figures without a refresh, as a draft needs them, from only as much history as bears on them."""
    latest = await recordings.latest_day(reader, today)
    return await reader.derived(_load_of, (latest or today) - _MATTERS_FOR, today, today)


async def _load_of(reader: Reader, start: date, today: date, day: date) -> TrainingLoad:
    workouts = await history.stored(reader, start, today)
    profile, thresholds = await reader.read(PROFILE), await fitness.thresholds(reader)
    scored = [each for each in points.scored(workouts, thresholds, profile.sex) if each.workout.day <= day]
    return TrainingLoad(day, scored, profile, thresholds, await fitness.device(reader))
