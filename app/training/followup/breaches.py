"""Past days against the injuries of their time: what was done in spite of one, and what one ruled out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, datetime, time

from app.training.calendar import Calendar
from app.training.followup import rules
from app.training.followup.spells import Spell, in_force
from app.training.injuries.activities import done_running_s
from app.training.injuries.gate import Gate, refused
from app.training.injuries.injury import Injury
from app.training.plans.planned import PlannedWorkout
from app.training.sports import family
from app.training.values import value
from app.training.workouts import Workout


@value
class Past:
    gate: Gate  # today's
    calendar: Calendar
    injuries: Sequence[Injury] = ()  # resolved ones too
    spells: Sequence[Spell] = ()
    hard: frozenset[str] = frozenset()  # the ids of hard workouts

    def ruled_out(self, plan: PlannedWorkout) -> bool:
        """At its day's start or end, so that neither a new injury nor a recovery makes it a miss."""
        gates = (self._gate_at(plan.day, clock) for clock in (time.min, time.max))
        return any(refused(gate.workout(plan)) for gate in gates if gate.injuries)

    def breach(self, workout: Workout, plan: PlannedWorkout | None) -> str | None:
        """How a workout went against an injury. Without a start time, the injury must have stood all that day."""
        clocks = [workout.clock] if workout.clock else [time.min, time.max]
        found = [next(self._breaches(workout, plan, self._gate_at(workout.day, each)), None) for each in clocks]
        return found[0] if all(found) else None

    def _breaches(self, workout: Workout, plan: PlannedWorkout | None, gate: Gate) -> Iterator[str]:
        as_planned = plan and gate.injuries and plan.family == family(workout.sport)
        if plan and as_planned and any(each.code == "injury_exception" for each in gate.workout(plan)):
            return
        for injury in gate.injuries:
            for what in self._forbidden(workout, injury, replace(gate, injuries=(injury,))):
                yield f"{what}, which the {injury.place} injury ruled out"

    def _forbidden(self, workout: Workout, injury: Injury, gate: Gate) -> Iterator[str]:
        """Only what is known to be forbidden: the gate also refuses what it cannot check, which proves nothing here."""
        limits, rehab = injury.restrictions, {each.exercise_id for each in injury.rehab}
        hard = workout.id in self.hard
        if any(each.code == "injury_restriction" for each in gate.sport(workout.sport, "hard" if hard else "easy")):
            yield f"hard {workout.sport}" if hard else workout.sport
        for lift in workout.lifts:
            exercise = gate.catalogue.place(lift).exercise
            if exercise and exercise.tags is not None and exercise.id not in rehab and not gate.allows(exercise):
                yield exercise.name
        ran_s = done_running_s(workout, gate.catalogue, gate.runner) or 0
        if limits.caps_running and ran_s > limits.run_minutes * 60 * (1 + rules.OFF_PLAN):
            yield f"running for over {limits.run_minutes} min"

    def _gate_at(self, day: date, clock: time) -> Gate:
        moment = datetime.combine(day, clock, self.calendar.zone_on(day))
        return replace(self.gate, today=day, done=(), injuries=in_force(self.injuries, self.spells, moment))
