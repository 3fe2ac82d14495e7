"""Where what was done departs from the plan, or from an injury, far enough to be worth one question."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from typing import Literal

from app.training.followup import rules
from app.training.followup.past_restrictions import InjuryHistory
from app.training.planned import PlannedWorkout
from app.training.plans.pairing import Pair, Pairing
from app.training.plans.rules import RESTFUL_SPORTS
from app.training.plans.situation import Situation
from app.training.recovery.readiness import Verdict
from app.training.sports import Sport, family
from app.training.values import value
from app.training.workouts import Workout

type AnomalyKind = Literal["against_restriction", "missed", "different_sport", "duration_off", "rest_day", "unplanned"]


@value
class Anomaly:
    """Its kind, day and sport identify it, so that merging a workout or saving its day again does not raise it anew."""

    kind: AnomalyKind
    day: date
    sport: Sport
    message: str
    workout_id: str | None = None

    @property
    def key(self) -> str:
        return f"{self.kind}/{self.day}/{self.sport}"


@value
class Adherence:
    done: int
    due: int  # without what was excused, or may yet turn up

    @property
    def share(self) -> float | None:
        return self.done / self.due if self.due else None


def falls_short(pair: Pair) -> bool:
    return pair.state in ("missed", "different_sport") or (pair.deviation or 0) < -rules.OFF_PLAN


def excuses(pairs: Sequence[Pair], past: InjuryHistory, verdicts: Mapping[date, Verdict]) -> dict[str, str]:
    """By planned id, why falling short was the right thing. `verdicts` are the readiness of those days."""
    found = {}
    for each in filter(falls_short, pairs):
        verdict = verdicts.get(each.planned.day)
        if past.ruled_out(each.planned):
            found[each.planned.id] = "an injury ruled it out"
        elif verdict == "rest" or (verdict == "ease" and each.deviation):
            found[each.planned.id] = f"that day's verdict was {verdict}"
    return found


def adherence(pairs: Sequence[Pair], excused: Mapping[str, str]) -> Adherence:
    done = sum(each.state in ("done", "moved") for each in pairs)
    failed = sum(each.state in ("missed", "different_sport") and each.planned.id not in excused for each in pairs)
    return Adherence(done=done, due=done + failed)


def anomalies(pairing: Pairing, situation: Situation, past: InjuryHistory, excused: Mapping[str, str]) -> list[Anomaly]:
    """Those against an injury first, then the latest first. A workout gives one at most."""
    breaches = list(_breaches(pairing, past))
    breached = {each.workout_id for each in breaches}
    others = [found for each in pairing.pairs if (found := _of_pair(each, each.planned.id in excused))]
    others += _unplanned(pairing, situation)
    by_key = {each.key: each for each in (*breaches, *(a for a in others if a.workout_id not in breached))}
    return sorted(by_key.values(), key=lambda each: (each.kind == "against_restriction", each.day), reverse=True)


def _breaches(pairing: Pairing, past: InjuryHistory) -> Iterator[Anomaly]:
    done: list[tuple[Workout, PlannedWorkout | None]] = [(each, None) for each in pairing.unplanned]
    done += [(each.done, each.planned) for each in pairing.pairs if each.done]
    for workout, plan in done if past.injuries else ():
        if how := past.breach(workout, plan):
            yield _of_workout(workout, "against_restriction", f"Did {how}.")


def _of_pair(pair: Pair, excused: bool) -> Anomaly | None:
    plan, done, off = pair.planned, pair.done, pair.deviation or 0
    if excused or plan.family is None:
        return None
    kind: AnomalyKind
    if pair.state == "missed":
        kind, message = "missed", f"The planned {plan.sport} is not recorded."
    elif done and pair.state == "different_sport":
        kind, message = "different_sport", f"Planned {plan.sport}, and did {done.sport}."
    elif round(off if plan.up_to else abs(off), 2) > rules.OFF_PLAN:
        how = f"{abs(off):.0%} {'longer' if off > 0 else 'shorter'}"
        kind, message = "duration_off", f"The {plan.sport} was {how} than planned."
    else:
        return None
    return Anomaly(kind=kind, day=plan.day, sport=plan.family, message=message, workout_id=done.id if done else None)


def _unplanned(pairing: Pairing, situation: Situation) -> Iterator[Anomaly]:
    plan = [each.planned for each in pairing.pairs]
    rest_days = {each.day for each in plan} - {each.day for each in plan if each.sport != "rest"}
    often = Counter(family(each.sport) for each in pairing.unplanned)
    habits = {sport for sport, count in often.items() if count >= rules.HABIT_WORKOUTS} - {p.family for p in plan}
    for each in pairing.unplanned:
        if not _is_training(each) or _is_expected(each, situation):
            continue
        if each.day in rest_days:
            yield _of_workout(each, "rest_day", f"Did {each.sport} on a planned rest day.")
        elif family(each.sport) not in habits and _had_plan(each.day, plan, situation):
            yield _of_workout(each, "unplanned", f"Did {each.sport} that was not in the plan.")


def _is_training(workout: Workout) -> bool:
    return workout.sport not in RESTFUL_SPORTS and (workout.duration_s or rules.SLIGHT_S) >= rules.SLIGHT_S


def _is_expected(workout: Workout, situation: Situation) -> bool:
    day, sport = workout.day, family(workout.sport)
    committed = any(each.sport and family(each.sport) == sport for each in situation.settings.commitments_on(day))
    return committed or situation.season.race_within(sport, day, day) is not None


def _had_plan(day: date, plan: Sequence[PlannedWorkout], situation: Situation) -> bool:
    """Whether there was a plan to depart from: one that had begun by then, and reached into that week."""
    week = situation.calendar.week_start
    begun = any(0 <= (day - each.day).days <= rules.PLAN_COVERS_DAYS for each in plan)
    return begun and any(week(each.day) == week(day) for each in plan)


def _of_workout(workout: Workout, kind: AnomalyKind, message: str) -> Anomaly:
    return Anomaly(kind=kind, day=workout.day, sport=family(workout.sport), message=message, workout_id=workout.id)
