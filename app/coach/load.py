"""The person's training load, as values. `load_views` words them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from app.coach import fitness, history
from app.coach.person import PROFILE, Person
from app.coach.sync import refresh
from app.training.endurance.fitness import DeviceFitness
from app.training.endurance.thresholds import Thresholds
from app.training.load import capacity, intensity, points, series
from app.training.profile import Profile
from app.training.sports import Sport, family
from app.training.workouts import Workout
from app.vault.store import Reader


@dataclass(frozen=True)
class TrainingLoad:
    """All history up to a day. Each figure takes one pass over it, made when it is first asked for."""

    day: date
    scored: Sequence[points.Scored]  # oldest first, each with its points and whether it was hard
    profile: Profile
    thresholds: Thresholds
    device: DeviceFitness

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
        scored = [each for each in self.scored if family(each.workout.sport) == family(sport)]
        return TrainingLoad(self.day, scored, self.profile, self.thresholds, self.device)


async def training_load(person: Person, day: date | None = None) -> TrainingLoad:
    """As of today or an earlier day, after refreshing stale sources."""
    await refresh(person, "workouts", "fitness")
    today = await person.today()
    return await _load_of(person.store, await history.workouts(person, end=today), min(day or today, today))


async def stored_load(reader: Reader, today: date) -> TrainingLoad:
    """The same without a refresh, as a draft needs it."""
    return await _load_of(reader, await history.stored(reader, history.EARLIEST, today), today)


async def _load_of(reader: Reader, workouts: Sequence[Workout], day: date) -> TrainingLoad:
    profile, thresholds = await reader.read(PROFILE), await fitness.thresholds(reader)
    scored = [each for each in points.scored(workouts, thresholds, profile.sex) if each.workout.day <= day]
    return TrainingLoad(day, scored, profile, thresholds, await fitness.device(reader))
