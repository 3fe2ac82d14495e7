"""Running shoes, and which pair a run counts for."""

from collections.abc import Iterable, Sequence
from datetime import date

from app.training.findings import Finding, warning
from app.training.multisport import split_legs
from app.training.sports import family
from app.training.values import value
from app.training.workouts import Workout


@value
class Shoes:
    """One pair."""

    name: str
    start: date
    end: date | None = None
    start_distance_m: float | None = None  # what it had run before `start`
    limit_m: float | None = None


def pair_named(name: str, pairs: Sequence[Shoes]) -> Shoes | None:
    return next((each for each in pairs if each.name.casefold() == name.casefold()), None)


def pair_in_use(day: date, pairs: Sequence[Shoes]) -> Shoes | None:
    """Of several, the newest."""
    in_use = (each for each in pairs if each.start <= day <= (each.end or date.max))
    return max(in_use, key=lambda each: each.start, default=None)


def runs_by_pair(workouts: Iterable[Workout], pairs: Sequence[Shoes]) -> dict[Shoes | None, list[Workout]]:
    """Runs and running legs. Those of no saved pair are under None."""
    runs: dict[Shoes | None, list[Workout]] = {each: [] for each in (*pairs, None)}
    for workout in workouts:
        pair = pair_named(workout.shoes, pairs) if workout.shoes else pair_in_use(workout.day, pairs)
        runs[pair] += (each for each in split_legs([workout]) if family(each.sport) == "running")
    return runs


def check_shoes_name(name: str | None, pairs: Sequence[Shoes]) -> tuple[Finding, ...]:
    """A warning if a workout names a pair that the person has not saved."""
    if not name or pair_named(name, pairs):
        return ()
    saved = ", ".join(each.name for each in pairs) or "none"
    message = f"No saved pair has this name, so the run counts for none yet. Their shoes: {saved}."
    return (warning("unknown_shoes", name, message, "Add the pair with update_athlete, or correct the name by id."),)
