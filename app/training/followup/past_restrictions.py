"""What injuries restricted in the past, so that a past day is judged by the rules of its time."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date, datetime, time
from functools import reduce
from zoneinfo import ZoneInfo

from app.training.calendar import Calendar
from app.training.findings import refused
from app.training.followup import rules
from app.training.injuries.activities import done_running_s
from app.training.injuries.assessment import stops_training
from app.training.injuries.gate import InjuryGate
from app.training.injuries.injury import Injury, Resolution, Restrictions
from app.training.multisport import split_legs
from app.training.planned import PlannedWorkout
from app.training.sports import family
from app.training.values import value
from app.training.workouts import Workout


@value
class PastRestrictions:
    """Restrictions that have since been changed or lifted."""

    injury_id: str
    since: datetime
    until: datetime
    restrictions: Restrictions


def ended(
    before: Iterable[Injury], after: Iterable[Injury], past: Sequence[PastRestrictions], now: datetime
) -> Iterator[PastRestrictions]:
    """The restrictions that a change to the injuries brings to an end."""
    current = {each.id: each.restrictions for each in after}
    for each in before:
        if each.is_open and current.get(each.id) != each.restrictions:
            since = _since(each, past)
            yield PastRestrictions(injury_id=each.id, since=since, until=now, restrictions=each.restrictions)


def in_force(injuries: Iterable[Injury], past: Sequence[PastRestrictions], moment: datetime) -> tuple[Injury, ...]:
    """The injuries that were open then, each with the restrictions that it had."""
    then = {each.injury_id: each.restrictions for each in past if each.since <= moment < each.until}
    return tuple(
        _with_restrictions(each, then[each.id]) if each.id in then else each
        for each in injuries
        if each.id in then or (each.is_open and _since(each, past) <= moment)
    )


def resolved(injury: Injury, past: Sequence[PastRestrictions], moment: datetime, calendar: Calendar) -> Resolution:
    """Of an injury as it stood until then. Moving the time zone back does not bring the day forward."""
    earlier = (each.restrictions for each in past if each.injury_id == injury.id and each.until >= injury.recorded_at)
    stopped = Restrictions(no_training=stops_training(injury.red_flags))
    return Resolution(
        day=max(calendar.local(moment).date(), moment.astimezone(ZoneInfo(injury.zone)).date()),
        away_since=injury.away_since,
        severity=injury.severity,
        restricted=reduce(Restrictions.strictest, [injury.restrictions, *earlier], stopped),
    )


def resolution_of(injury: Injury, past: Sequence[PastRestrictions], calendar: Calendar) -> Resolution | None:
    """Release 0.1.0 stores none, but it does store when the restrictions ended."""
    stored = injury.resolution
    if injury.is_open or (stored and stored.day >= injury.recorded_at.date()):
        return stored
    lifted = max((each.until for each in past if each.injury_id == injury.id), default=None)
    return resolved(injury, past, lifted, calendar) if lifted else stored


@value
class InjuryHistory:
    gate: InjuryGate  # today's
    calendar: Calendar
    injuries: Sequence[Injury] = ()  # resolved ones too
    past_restrictions: Sequence[PastRestrictions] = ()
    hard: frozenset[str] = frozenset()  # the ids of hard workouts

    def ruled_out(self, plan: PlannedWorkout) -> bool:
        """At its day's start or end, so that neither a new injury nor a recovery makes it a miss."""
        gates = (self._gate_at(plan.day, clock) for clock in (time.min, time.max))
        return any(refused(gate.workout(plan)) for gate in gates if gate.can_refuse)

    def breach(self, workout: Workout, plan: PlannedWorkout | None) -> str | None:
        """How a workout went against an injury. Without a start time, the injury must have stood all that day."""
        clocks = [workout.clock] if workout.clock else [time.min, time.max]
        found = [next(self._breaches(workout, plan, self._gate_at(workout.day, each)), None) for each in clocks]
        return found[0] if all(found) else None

    def _breaches(self, workout: Workout, plan: PlannedWorkout | None, gate: InjuryGate) -> Iterator[str]:
        as_planned = plan and gate.injuries and plan.family == family(workout.sport)
        if plan and as_planned and any(each.code == "injury_exception" for each in gate.workout(plan)):
            return
        for injury in gate.injuries:
            for what in self._forbidden(workout, injury, replace(gate, injuries=(injury,))):
                yield f"{what}, which the {injury.name} ruled out"

    def _forbidden(self, workout: Workout, injury: Injury, gate: InjuryGate) -> Iterator[str]:
        """Only what is known to be forbidden: the gate also refuses what it cannot check, which proves nothing here."""
        limits, rehab = injury.restrictions, {each.exercise_id for each in injury.rehab}
        hard = workout.id in self.hard
        for sport in dict.fromkeys(each.sport for each in split_legs([workout])):
            if any(each.code == "injury_restriction" for each in gate.sport(sport, "hard" if hard else "easy")):
                yield f"hard {sport}" if hard else sport
        for lift in workout.lifts:
            exercise = gate.catalogue.place(lift).exercise
            if exercise and exercise.tags is not None and exercise.id not in rehab and not gate.allows(exercise):
                yield exercise.name
        ran_s = done_running_s(workout, gate.catalogue, gate.runner) or 0
        if limits.caps_running and ran_s > limits.run_minutes * 60 * (1 + rules.OFF_PLAN):
            yield f"running for over {limits.run_minutes} min"

    def _gate_at(self, day: date, clock: time) -> InjuryGate:
        moment = datetime.combine(day, clock, self.calendar.zone_on(day))
        injuries = in_force(self.injuries, self.past_restrictions, moment)
        returns = tuple(each for each in (*self.gate.returns, *self.gate.ended_returns) if each.start <= day)
        return replace(self.gate, today=day, done=(), injuries=injuries, returns=returns)


def _since(injury: Injury, past: Sequence[PastRestrictions]) -> datetime:
    return max([injury.recorded_at, *(each.until for each in past if each.injury_id == injury.id)])


def _with_restrictions(injury: Injury, limits: Restrictions) -> Injury:
    return replace(
        injury,
        status="active",
        clinician=limits,
        also_forbidden=frozenset(),
        flared=False,
        no_training=limits.no_training,
    )
