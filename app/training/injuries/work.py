"""The work in a workout, sport by sport: how hard it is and how long it takes. A return judges this."""

from collections.abc import Iterator
from dataclasses import replace
from typing import get_args

from app.training.exercises import Catalogue
from app.training.injuries import activities, rules
from app.training.injuries.activities import Activity, Runner
from app.training.planned import Intensity, PlannedWorkout, Speeds, Step, StepTarget, flatten
from app.training.sports import PLAN_SPEEDS, SPORTS, Sport, family
from app.training.values import value
from app.training.workouts import Workout

EFFORTS: tuple[Intensity, ...] = get_args(Intensity.__value__)  # the easiest first

_ZONE_EFFORTS: dict[int, Intensity] = {1: "easy", 2: "easy", 3: "tempo", 4: "threshold"}


@value
class Work:
    sport: Sport  # see `judged_as`
    activity: Activity
    effort: Intensity


def judged_as(sport: Sport, *, hills: bool = False) -> Sport:
    """Its family, except that hiking is not free as walking is."""
    return "hiking" if sport == "hiking" or (sport == "walking" and hills) else family(sport)


def is_harder(effort: Intensity, than: Intensity) -> bool:
    return EFFORTS.index(effort) > EFFORTS.index(than)


def work_in(workout: PlannedWorkout, catalogue: Catalogue, runner: Runner) -> list[Work]:
    """Its stated intensity holds for all of it, and a step's target can only raise that."""
    workout = activities.fast_walks_as_runs(workout)
    asked, found = list(_efforts_asked(workout, runner)), []
    for activity in activities.of_workout(workout, catalogue, runner):
        sport = sport_of(activity, hills=workout.hills)
        efforts = [workout.intensity or "easy", *(effort for each, effort in asked if each == sport)]
        found.append(Work(sport=sport, activity=activity, effort=max(efforts, key=EFFORTS.index)))
    return found


def sport_of(activity: Activity, *, hills: bool = False) -> Sport:
    """An exercise is lifting. Whatever is said to load `run` is running, unless its own sport runs anyway."""
    named = next((each for each in SPORTS if each == activity.name and not activity.prescription), None)
    if activity.runs and not (named and activities.of_sport(named).runs):
        return "running"
    return judged_as(named or "strength", hills=hills)


def planned_s(workout: PlannedWorkout, sport: Sport, catalogue: Catalogue, runner: Runner) -> float | None:
    """Its time in one sport. None where that is unknown."""
    if all(each.sport != sport for each in work_in(workout, catalogue, runner)):
        return 0
    workout = activities.fast_walks_as_runs(workout)
    if sport == "running":
        plays = workout.family not in (None, "running") and activities.of_sport(workout.family or "other").runs
        alone = replace(workout, sport="other", loads=None) if plays else workout  # a match has its own minutes
        return activities.planned_running_s(alone, catalogue, runner)
    sizes = {each: size.duration_s for each, size in workout.sizes(_speeds(runner)).items()}
    seconds = sizes.pop(family(sport), None)
    if sport == "multisport" and sizes:  # its legs are judged in their own sports
        return max((seconds or 0) - sum(each or 0 for each in sizes.values()), 0)
    bounded = workout.family == family(sport) and (workout.duration_s or workout.distance_m)
    steps = (step for step, _ in flatten(workout.steps) if _sport_of_step(step, workout) == sport)
    open_ended = any(step.kind != "rest" and not (step.duration_s or step.distance_m) for step in steps)
    return None if open_ended and not bounded else seconds


def done_s(workout: Workout, runner: Runner) -> float | None:
    """No pace is used to guess a time that was impossible as recorded."""
    speed = None if workout.suspect else _speeds(runner).get(family(workout.sport))
    return workout.duration_s or (workout.distance_m / speed if workout.distance_m and speed else None)


def _speeds(runner: Runner) -> Speeds:
    return PLAN_SPEEDS | {"running": runner.speed}


def _sport_of_step(step: Step, workout: PlannedWorkout) -> Sport:
    return judged_as(step.sport or ("other" if workout.sport == "rest" else workout.sport), hills=workout.hills)


def _efforts_asked(workout: PlannedWorkout, runner: Runner) -> Iterator[tuple[Sport, Intensity]]:
    if workout.family == "running":
        pace = StepTarget(measure="pace", high=activities.stated_speed(workout))
        yield "running", _effort_of(pace, "running", runner)
    for step, _ in flatten(workout.steps):
        sport = _sport_of_step(step, workout)
        yield from ((sport, _effort_of(each, sport, runner)) for each in activities.targets_of(step))


def _effort_of(target: StepTarget, sport: Sport, runner: Runner) -> Intensity:
    """Tempo above easy, and threshold from the threshold on. A figure that nothing can be compared with is easy."""
    if target.measure in ("cadence", "css_offset"):
        return "easy"
    if target.zone is not None:
        return _ZONE_EFFORTS.get(target.zone, "hard")
    if target.measure == "heart_rate":
        easy, share = runner.easy_hr, rules.EASY_SHARE_OF_THRESHOLD_HR
    elif target.measure != "power" and sport == "running":
        easy, share = runner.easy_speed, rules.EASY_SHARE_OF_THRESHOLD_SPEED
    elif target.measure == "power" and sport == "cycling" and runner.ftp:
        easy, share = runner.ftp * rules.EASY_SHARE_OF_FTP, rules.EASY_SHARE_OF_FTP
    else:
        return "tempo" if sport == "running" else "easy"  # any power makes a run fast, as it does for an injury
    figure = max(target.low or 0, target.high or 0)
    return "easy" if figure <= easy else "tempo" if figure < easy / share else "threshold"
