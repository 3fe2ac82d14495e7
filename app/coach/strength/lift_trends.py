"""How strong each lift is, whether it has stalled, and what is due next."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Annotated

from app.coach.arguments import DateRange, Name, resolved
from app.coach.exercises.personal import catalogue_of, preferences_of
from app.coach.injuries.gate import gate_of
from app.coach.injuries.lifting import held_back
from app.coach.person import Person
from app.coach.results import fitting
from app.coach.sources.sync import refresh
from app.coach.strength import lifts
from app.coach.strength.gyms import gym_of
from app.coach.strength.targets import TARGETS, ApprovedTarget
from app.training.gyms import Gym
from app.training.injuries.gate import Gate
from app.training.sports import choose
from app.training.strength.history import LiftHistory
from app.training.strength.one_rep_max import MOST_REPS, Estimate, Formula, best_of, stall, trend
from app.training.strength.preferences import Preference
from app.training.strength.progression import progression_due, step_among
from app.training.units import Units
from app.training.values import Json
from app.training.weights import Weights

_FORMULAS: tuple[Formula, ...] = ("epley", "brzycki", "lombardi")
_POINTS_SHOWN = 100
_NO_ESTIMATE = (
    f"No working set of 1 to {MOST_REPS} reps with a weight is recorded for these dates. "
    "get_personal_records has rep records."
)


class TrendQuery(DateRange):
    exercise: Name | None = None
    formula: Annotated[Formula, resolved(lambda word: choose(word, "formula", _FORMULAS, {}))] = "epley"


async def estimate_1rm(person: Person, query: TrendQuery) -> Json:
    await refresh(person, "workouts", "gyms", "injuries")
    everything, today = await lifts.lifts_of(person, query.end_date), await person.today()
    units, preferences = (await person.profile()).display_units, await preferences_of(person.store)
    gym, gate = await gym_of(person.store), await gate_of(person.store, person.now())
    last_day, targets = min(query.end_date or today, today), await person.store.read(TARGETS)
    report = _Report(query, last_day, units, gym, preferences, gate, targets)
    heading = {"units": units, "formula": query.formula}
    if query.exercise is None:
        answer = report.of_all(list(everything.values()))
        return (
            heading | answer | ({} if answer["lifts"] else {"note": await lifts.why_none(person, query, _NO_ESTIMATE)})
        )
    catalogue = await catalogue_of(person.store)
    lift = lifts.logged_as(query.exercise, everything, catalogue)
    if lift and lifts.since(lift, query.start_date):
        return heading | report.of_one(lift)
    stated = preferences.get(catalogue.place(query.exercise).id, Preference()).starting_1rm_kg
    return (
        heading | {"starting_1rm": units.show_weight(stated)} | lifts.not_logged(query.exercise, everything, catalogue)
    )


@dataclass(frozen=True)
class _Report:
    """The range limits bests and trends. Stalls and progressions are as of its last day, from all that came before."""

    query: TrendQuery
    last_day: date
    units: Units
    gym: Gym
    preferences: Mapping[str, Preference]
    gate: Gate
    targets: Mapping[str, ApprovedTarget]

    def of_one(self, lift: LiftHistory) -> Json:
        estimates = self._trend(lift)
        best = best_of(estimates)
        change = estimates[-1].one_rep_max_kg - estimates[0].one_rep_max_kg if len(estimates) > 1 else None
        return lifts.named(lift) | {
            "muscles": lifts.muscles(lift),
            "also_logged_as": lift.names[1:] or None,
            "best": best and self._estimate(best),
            "change": self.units.show_weight(change),
            "trend": [self._estimate(each) for each in estimates[-_POINTS_SHOWN:]],
            "stalled": self._stall(lift),
            "progression_due": self._progression(lift),
            "note": _remark(lift, len(estimates)),
        }

    def of_all(self, everything: list[LiftHistory]) -> Json:
        found = [each for each in everything if lifts.since(each, self.query.start_date)]
        trends = {each.id: self._trend(each) for each in found}
        bests = [(each, best) for each in found if (best := best_of(trends[each.id]))]
        rows = (
            lifts.named(lift)
            | self._estimate(best)
            | {"muscles": lifts.muscles(lift), "latest": self.units.show_weight(trends[lift.id][-1].one_rep_max_kg)}
            for lift, best in sorted(bests, key=lambda pair: -pair[1].one_rep_max_kg)
        )
        shown = fitting(rows, room=30_000)
        note = f"Showing the {len(shown)} highest of {len(bests)}. Ask for any other by exercise."
        return {
            "lifts": shown,
            "stalled": [lifts.named(each) | stalled for each in found if (stalled := self._stall(each))],
            "progressions_due": [lifts.named(each) | due for each in found if (due := self._progression(each))],
            "note": note if len(shown) < len(bests) else None,
        }

    def _trend(self, lift: LiftHistory) -> list[Estimate]:
        return [each for each in trend(lift, self.query.formula) if each.day >= (self.query.start_date or date.min)]

    def _stall(self, lift: LiftHistory) -> Json | None:
        found = stall(trend(lift, self.query.formula), self.last_day)
        if found is None:
            return None
        return {
            "one_rep_max": self.units.show_weight(found.best.one_rep_max_kg),
            "since": found.best.day,
            "workouts": found.workouts,
        }

    def _progression(self, lift: LiftHistory) -> Json | None:
        if lift.exercise and not lift.exercise.trains_muscle:
            return None
        weights = self.gym.loads_for(lift.exercise)
        rep_range = self.preferences.get(lift.id, Preference()).rep_range
        due = progression_due(lift, self.last_day, step_among(weights, lift.assisted), rep_range)
        if due is None or held_back(self.gate, lift.exercise):
            return None
        target = self.targets.get(lift.id)
        return {
            "change": due.kind,
            "from": {"weight": self.units.show_weight(due.from_kg), "reps": due.from_reps},
            "to": {"weight": self.units.show_weight(due.weight_kg), "reps": due.reps, "set_count": due.set_count},
            "rep_range": due.rep_range,
            "approved": (target and target.approves(lift, due)) or None,
            "note": _why_reps(weights) if due.kind == "reps" and due.from_kg else None,
        }

    def _estimate(self, estimate: Estimate) -> Json:
        return {
            "date": estimate.day,
            "one_rep_max": self.units.show_weight(estimate.one_rep_max_kg),
            "weight": self.units.show_weight(estimate.weight_kg),
            "reps": estimate.reps,
            "low_confidence": estimate.low_confidence or None,
        }


def _why_reps(weights: Weights | None) -> str:
    if weights and not weights.assumed:
        return "Their gym has no weight within 10% more."
    return "Their gym's weights for this are not saved. If there is a step of 2-10%, take that instead."


def _remark(lift: LiftHistory, points: int) -> str | None:
    if lift.assisted:
        return "An assisted lift has no 1RM: its weight is help, so less is better. See get_personal_records."
    if not points:
        return _NO_ESTIMATE
    if points > _POINTS_SHOWN:
        return f"The trend shows the last {_POINTS_SHOWN} of {points} workouts. Set end_date for earlier ones."
    return "These figures are for the added weight alone." if lift.exercise and lift.exercise.bodyweight else None
