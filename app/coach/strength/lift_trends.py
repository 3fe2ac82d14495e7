"""How strong each lift is, whether it has stalled, and what is due next."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from typing import Annotated

from pydantic import Field

from app.coach.injuries.routine_checks import why_restricted
from app.coach.strength import lifts
from app.coach.strength.missing_sets import why_no_lifts
from app.coach.strength.situation import body_weight_kg
from app.engine.arguments import DateRange, Name, resolved
from app.engine.person import Person
from app.engine.results import rows_that_fit
from app.engine.sync import refresh
from app.pacing import paced
from app.records import history
from app.records.exercises import catalogue_of, preferences_of
from app.records.gyms import gym_of
from app.records.injury_gate import gate_of
from app.records.lifts import lifts_for_stalls
from app.records.routines import TARGETS, ApprovedTarget
from app.training.choices import choose
from app.training.exercises.exercise import Preference
from app.training.gyms import Gym
from app.training.injuries.gate import InjuryGate
from app.training.strength.history import IN_TRAINING, LOOK_BACK, LiftHistory, lifting_days
from app.training.strength.loads import adds_weight, lifts_body
from app.training.strength.one_rep_max import MAX_ESTIMATE_REPS, Formula
from app.training.strength.progression import progression_due, step_among
from app.training.strength.trends import Estimate, best_of, since_last_break, stall, trend
from app.training.units import Units
from app.training.values import Json
from app.training.weights import Weights

_FORMULAS: tuple[Formula, ...] = ("epley", "brzycki", "lombardi")
_POINTS_SHOWN = 100
_NO_ESTIMATE = (
    f"No working set of 1 to {MAX_ESTIMATE_REPS} reps with a weight is recorded for these dates. "
    "get_personal_records has rep records."
)
_NO_WEIGH_IN = "A 1RM for {} needs their body weight. Ask, then log_bodyweight."
_UNCONFIRMED = "An unconfirmed set is far beyond the lift's others: ask whether it is a typo. No advice rests on it."
_BYTES_A_LIFT = 90  # with `limit`, in each list beside the lifts


class TrendQuery(DateRange):
    exercise: Name | None = None
    formula: Annotated[Formula, resolved(lambda word: choose(word, "formula", _FORMULAS, {}))] = "epley"
    limit: Annotated[int, Field(ge=1, le=1000)] | None = None


async def estimate_1rm(person: Person, query: TrendQuery) -> Json:
    await refresh(person, "workouts", "gyms", "injuries")
    today, catalogue = await person.today(), await catalogue_of(person.store)
    last_day, targets = min(query.end_date or today, today), await person.store.read(TARGETS)
    read = partial(lifts_for_stalls, last_day=last_day, estimates=_POINTS_SHOWN)
    everything = await lifts.lifts_of(person, query, query.exercise, read)
    workouts = await history.condensed(person.store, last_day - LOOK_BACK, query.end_date or history.LATEST)
    units, preferences = (await person.profile()).display_units, await preferences_of(person.store)
    gym, gate = await gym_of(person.store), await gate_of(person.store, person.now())
    since, body_kg = since_last_break(lifting_days(workouts), last_day), await body_weight_kg(person.store)
    report = _Report(query, last_day, since, body_kg, units, gym, preferences, gate, targets)
    heading = {"units": units, "formula": query.formula}
    if query.exercise is None:
        answer = await report.of_all(list(everything.values()))
        if not (answer["lifts"] or answer["note"]):
            answer["note"] = await why_no_lifts(person, query, _NO_ESTIMATE)
        return heading | answer
    lift = lifts.find_lift(query.exercise, everything, catalogue)
    if lift and report.covers(lift):
        return heading | report.of_one(lift)
    stated = preferences.get(catalogue.place(query.exercise).id, Preference()).starting_1rm_kg
    not_logged = lifts.not_logged(query.exercise, everything, catalogue)
    return heading | {"starting_1rm": units.show_weight(stated)} | not_logged


@dataclass(frozen=True)
class _Report:
    """The range limits bests and trends. Stalls and progressions are as of its last day, from all that came before."""

    query: TrendQuery
    last_day: date
    lifting_since: date
    body_kg: float | None
    units: Units
    gym: Gym
    preferences: Mapping[str, Preference]
    gate: InjuryGate
    targets: Mapping[str, ApprovedTarget]

    def covers(self, lift: LiftHistory) -> bool:
        return lift.logged[-1].day >= (self.query.start_date or date.min)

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
            "note": self._remark(lift, estimates),
        }

    async def of_all(self, everything: list[LiftHistory]) -> Json:
        found, limit = list(filter(self.covers, everything)), self.query.limit
        if limit:
            found.sort(key=self._how_trained, reverse=True)
        trends = {each.id: self._trend(each) async for each in paced(found)}
        bests = [(each, best) for each in found if (best := best_of(trends[each.id]))]
        rows = (
            lifts.named(lift)
            | self._estimate(best)
            | {"muscles": lifts.muscles(lift), "latest": self.units.show_weight(trends[lift.id][-1].one_rep_max_kg)}
            for lift, best in sorted(bests[:limit], key=lambda pair: -pair[1].one_rep_max_kg)
        )
        shown = rows_that_fit(rows, room=30_000)
        lists = {
            "stalled": [lifts.named(each) | stalled async for each in paced(found) if (stalled := self._stall(each))],
            "progressions_due": [lifts.named(each) | due for each in found if (due := self._progression(each))],
        }
        kept = {key: rows_that_fit(each, limit * _BYTES_A_LIFT) if limit else each for key, each in lists.items()}
        which, unweighed = "most trained lately" if limit else "highest", filter(self._needs_weigh_in, found)
        left_out = {"lifts": len(bests) - len(shown)} | {key: len(lists[key]) - len(kept[key]) for key in lists}
        counts = ", ".join(f"{count} of {key}" for key, count in left_out.items() if count)
        remarks = (
            counts
            and f"Showing the {len(shown)} {which} of {len(bests)}. Left out: {counts}. Ask for any by exercise.",
            (names := ", ".join(each.name for each in unweighed)) and _NO_WEIGH_IN.format(names),
            _UNCONFIRMED if any(each["unconfirmed"] for each in shown) else None,
        )
        return {"lifts": shown, **kept, "note": " ".join(filter(None, remarks)) or None}

    def _how_trained(self, lift: LiftHistory) -> tuple[int, date]:
        return sum(self.last_day - each.day <= IN_TRAINING for each in lift.logged), lift.logged[-1].day

    def _needs_weigh_in(self, lift: LiftHistory) -> bool:
        weighted = (each.weight_kg for done in lift.logged for each in done.sets)
        return self.body_kg is None and lifts_body(lift.exercise) and any(weighted)

    def _remark(self, lift: LiftHistory, estimates: list[Estimate]) -> str | None:
        if lift.assisted:
            return "An assisted lift has no 1RM: its weight is help, so less is better. See get_personal_records."
        if not estimates:
            return _NO_WEIGH_IN.format(lift.name) if self._needs_weigh_in(lift) else _NO_ESTIMATE
        body, points = self.units.say_weight(self.body_kg), len(estimates) + lift.estimates_left_out
        remarks = {
            f"The trend shows the last {_POINTS_SHOWN} of {points} workouts. Set end_date for earlier ones.": (
                points > _POINTS_SHOWN
            ),
            f"one_rep_max is the weight added to a body of {body}.": lifts_body(lift.exercise),
            "These figures are for the added weight alone.": adds_weight(lift.exercise) and not estimates[0].total_kg,
            _UNCONFIRMED: any(each.unconfirmed for each in estimates),
        }
        return " ".join(remark for remark, applies in remarks.items() if applies) or None

    def _trend(self, lift: LiftHistory) -> list[Estimate]:
        asked = tuple(each for each in lift.logged if each.day >= (self.query.start_date or date.min))
        return trend(replace(lift, logged=asked), self.query.formula, self.body_kg)

    def _stall(self, lift: LiftHistory) -> Json | None:
        found = stall(lift, self.lifting_since, self.last_day, self.query.formula, self.body_kg)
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
        if due is None or why_restricted(self.gate, lift.exercise):
            return None
        target, last = self.targets.get(lift.id), lift.logged[-1]
        why_reps = _why_reps(weights) if due.kind == "reps" and due.from_kg else None
        why = "has a set in doubt" if last.doubts else "was a light day"
        passed_over = f"{last.day} {why}, and is passed over." if last != lift.latest else None
        return {
            "change": due.kind,
            "from": {"weight": self.units.show_weight(due.from_kg), "reps": due.from_reps},
            "to": {"weight": self.units.show_weight(due.weight_kg), "reps": due.reps, "set_count": due.set_count},
            "rep_range": due.rep_range,
            "approved": (target and target.approves(lift, due)) or None,
            "note": " ".join(filter(None, (why_reps, passed_over))) or None,
        }

    def _estimate(self, estimate: Estimate) -> Json:
        return {
            "date": estimate.day,
            "one_rep_max": self.units.show_weight(estimate.one_rep_max_kg),
            "one_rep_max_total": self.units.show_weight(estimate.total_kg),
            "weight": self.units.show_weight(estimate.weight_kg),
            "reps": estimate.reps,
            "low_confidence": estimate.low_confidence or None,
            "unconfirmed": estimate.unconfirmed or None,
        }


def _why_reps(weights: Weights | None) -> str:
    if weights and not weights.assumed:
        return "Their gym has no weight within 10% more."
    return "Their gym's weights for this are not saved. If there is a step of 2-10%, take that instead."
