"""Whether a workout suits its day: hard days in a row, races, commitments and today's readiness."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import count

from app.training.calendar import DAY
from app.training.findings import refusal, refused, warning
from app.training.planned import PlannedWorkout, by_day, total
from app.training.plans import rules
from app.training.plans.growth import in_minutes
from app.training.plans.settings import Commitment
from app.training.plans.situation import Concern, Situation
from app.training.sports import family


def timing_concerns(to_do: Sequence[PlannedWorkout], situation: Situation) -> list[Concern]:
    hard_days = situation.hard_days | {each.day for each in to_do if each.intensity in rules.HARD}
    found: list[Concern] = []
    for day, workouts in by_day(to_do).items():
        training = [each for each in workouts if each.sport != "rest"]
        found += _hard_streak(day, training, hard_days, situation)
        found += _after_race(day, training, to_do, situation)
        if training and situation.settings.is_blocked(day):
            found.append(_warning("blocked_day", training, "The athlete has blocked this day.", "Move it."))
        for commitment in situation.settings.commitments_on(day):
            found += _commitment(commitment, workouts, situation)
        if day == situation.today:
            found += _readiness(training, situation)
    return found


def _hard_streak(
    day: date, training: Sequence[PlannedWorkout], hard_days: frozenset[date], situation: Situation
) -> Iterator[Concern]:
    streak = next(back for back in count() if day - back * DAY not in hard_days)
    hard = [each for each in training if each.intensity in rules.HARD]
    if hard and streak > situation.settings.limits.hard_days_in_row and not situation.season.race_on(day):
        message = f"This makes {streak} hard days in a row, from {day - (streak - 1) * DAY}."
        yield _warning("hard_days_in_row", hard, message, "Make one of them easy, or rest.")


def _after_race(
    day: date, training: Sequence[PlannedWorkout], to_do: Sequence[PlannedWorkout], situation: Situation
) -> Iterator[Concern]:
    before = day - DAY
    raced = situation.season.race_on(before) or any(each.day == before and each.intensity == "race" for each in to_do)
    tiring = [each for each in training if each.family not in rules.RESTFUL_SPORTS or each.intensity in rules.HARD]
    if raced and tiring and not situation.season.race_on(day):
        yield _warning("day_after_race", tiring, "This is the day after a race.", "Rest, walk or stretch instead.")


def _commitment(commitment: Commitment, workouts: Sequence[PlannedWorkout], situation: Situation) -> Iterator[Concern]:
    if commitment.sport:
        sport, day = family(commitment.sport), workouts[0].day
        done = [family(each.sport) for each in situation.done if each.day == day]
        possible = not refused(situation.gate.sport(commitment.sport))
        if possible and sport not in [*done, *(each.family for each in workouts)]:
            message = f"The athlete has {commitment.name} ({commitment.sport}) on this day, and the plan leaves it out."
            yield _warning("commitment", workouts, message, "Plan the day around it.")
        return
    training = [each for each in workouts if each.sport != "rest"]
    seconds = total(each.size_at(situation.speeds) for each in training).duration_s or 0
    if training and (commitment.duration_s is None or seconds > commitment.duration_s):
        left = f"{in_minutes(commitment.duration_s)}, and the plan has {in_minutes(seconds)}"
        message = f"{commitment.name} leaves {left if commitment.duration_s else 'no time for training'}."
        yield _warning("commitment", training, message, "Shorten it or move it.")


def _readiness(training: Sequence[PlannedWorkout], situation: Situation) -> Iterator[Concern]:
    today = situation.readiness
    if today is None or today.verdict not in ("ease", "rest"):
        return
    why = " ".join(each.message for each in today.reasons if each.effect == today.verdict)
    message = f"Today's verdict is {today.verdict}. {why}"
    fix = "Make it easy, or move it to a later day." if today.volume else "Rest today."
    for each in training:
        if each.intensity in rules.HARD and today.verdict == "rest":
            yield Concern.about(refusal("not_ready", each.label, message, fix), each)
        elif each.intensity in rules.HARD or not today.volume:
            yield _warning("not_ready", [each], message, fix)


def _warning(code: str, workouts: Sequence[PlannedWorkout], message: str, fix: str) -> Concern:
    return Concern.about(warning(code, workouts[0].label, message, fix), *workouts)
