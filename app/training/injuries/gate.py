"""The gate: whether an intention is within what the open injuries allow. It compares tags, never words."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import field, replace
from datetime import date, timedelta

from app.training.exercises import Catalogue, Exercise
from app.training.findings import Finding
from app.training.injuries import activities, rules
from app.training.injuries.activities import Runner
from app.training.injuries.injury import Injury, UnclearInjury
from app.training.injuries.objections import Objections
from app.training.injuries.waivers import SIZE, Waiver, as_written, standing
from app.training.plans.planned import Intensity, PlannedWorkout
from app.training.routines import Prescription
from app.training.sports import Sport, family
from app.training.units import Units
from app.training.values import value
from app.training.workouts import Workout

_DAY = timedelta(days=1)


@value
class Gate:
    """Every method returns findings, and none for a person without an open injury. The strictest injury wins."""

    today: date  # earlier days are not judged
    catalogue: Catalogue
    injuries: tuple[Injury, ...] = ()  # the open ones
    unclear: tuple[UnclearInjury, ...] = ()
    waivers: tuple[Waiver, ...] = ()
    done: tuple[Workout, ...] = ()  # from yesterday on
    # By injury id, then exercise id: the last working weight when the injury was recorded.
    working_kg: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    runner: Runner = field(default_factory=Runner)
    units: Units = field(default_factory=Units)

    def sport(self, sport: Sport, intensity: Intensity | None = None) -> list[Finding]:
        """A sport alone, as in a program's week. Caps are judged once it is a workout."""
        activity = activities.of_sport(sport, intensity)
        return [found for injury in self.injuries for found in self._objections(injury, sport).bans(activity)]

    def allows(self, exercise: Exercise) -> bool:
        """Whether it may be chosen freely, at a weight within `most_kg`."""
        activity = activities.of_exercise(exercise)
        return not any(refused(self._objections(injury, exercise.name).bans(activity)) for injury in self.injuries)

    def is_capped(self, exercise: Exercise) -> bool:
        return any(injury.restrictions.capped & (exercise.tags or frozenset()) for injury in self.injuries)

    def most_kg(self, exercise: Exercise) -> float | None:
        """The cap on its weight: None without one, and 0 where no working weight is known to take a share of."""
        capping = [each for each in self.injuries if each.restrictions.capped & (exercise.tags or frozenset())]
        if exercise.assisted or not capping:
            return None
        return min(self.working_kg.get(each.id, {}).get(exercise.id, 0) for each in capping) * rules.LIFT_CAP_SHARE

    def exercises(self, prescribed: Sequence[Prescription]) -> list[Finding]:
        """One session's exercises, without a date. A finding's item is the exercise's name."""
        parts = [activities.of_prescription(each, self.catalogue) for each in prescribed]
        running = activities.prescribed_running_s(parts)
        found = []
        for injury in self.injuries:
            for part in parts:
                found += self._objections(injury, part.name).to(part, prescribed)
            if run := next((each for each in parts if each.runs), None):
                found += self._objections(injury, run.name).to_running([running])
        return list(dict.fromkeys(found))

    def workout(self, workout: PlannedWorkout, beside: Sequence[PlannedWorkout] = ()) -> list[Finding]:
        """`beside` is whatever else is planned and not blocked. What has been done is counted without being given."""
        if workout.day < self.today:
            return []
        lifted, found = self._lifted(workout, beside), []
        for injury in self.injuries:
            against = self.against(injury, workout, beside)
            if refused(against) and standing(injury) in lifted and injury.severity != "severe":
                message = f"This passes only as an exception to the {injury.label}."
                against = [Finding(level="note", code="injury_exception", item=workout.label, message=message)]
            found += against
        return list(dict.fromkeys(found))

    def plan(self, new: Sequence[PlannedWorkout], kept: Sequence[PlannedWorkout] = ()) -> list[Finding]:
        """Workouts about to be saved, beside those of the plan that stay."""
        blocked = self.blocked(kept)
        beside = [each for each in self._to_do(kept) if each.id not in blocked]
        found = []
        for workout in sorted(new, key=lambda each: each.day):
            found += (findings := self.workout(workout, beside))
            if not refused(findings):
                beside.append(workout)
        return found + (self.questions() if any(each.day >= self.today for each in new) else [])

    def blocked(self, plan: Sequence[PlannedWorkout]) -> dict[str, list[Finding]]:
        """The refusals that saved workouts would meet now, by id. Of two that clash, the earlier stands."""
        standing_workouts: list[PlannedWorkout] = []
        blocked = {}
        for workout in sorted(self._to_do(plan), key=lambda each: each.day):
            if refusals := refused(self.workout(workout, standing_workouts)):
                blocked[workout.id] = refusals
            else:
                standing_workouts.append(workout)
        return blocked

    def excuses_size(self, workout: PlannedWorkout) -> bool:
        """Whether the athlete has approved this very workout although it is too big a step."""
        return SIZE in self._lifted(workout, ())

    def questions(self) -> list[Finding]:
        return [
            Finding(
                level="warn",
                code="injury_unclear",
                item=each.id,
                message=f"{each.source.title()} lists an injury that could not be read, so nothing is checked for it.",
                fix="Ask the person what it is, then call save_injury or assess_injury with this id.",
            )
            for each in self.unclear
        ]

    def against(self, injury: Injury, workout: PlannedWorkout, beside: Sequence[PlannedWorkout] = ()) -> list[Finding]:
        """What one injury has against a workout, whatever exceptions there are."""
        others = [each for each in beside if each is not workout and each.day >= self.today]
        days_exercises = [each for one in (workout, *others) if one.day == workout.day for each in one.exercises]
        parts = activities.of_workout(workout, self.catalogue, self.runner)
        objections = self._objections(injury, workout.label)
        found = [each for part in parts for each in objections.to(part, days_exercises)]
        if not refused(found) and any(each.runs for each in parts):
            found += objections.to_running(self._running(workout.day, [workout, *others]))
            for day in (workout.day - _DAY, workout.day + _DAY):
                if any(each != 0 for each in self._running(day, others)):
                    found += objections.to_running_beside(day)
        return found if refused(found) else [*found, *objections.cautions(workout, parts)]

    def _objections(self, injury: Injury, item: str) -> Objections:
        return Objections(injury=injury, item=item, working_kg=self.working_kg.get(injury.id, {}), units=self.units)

    def _running(self, day: date, planned: Iterable[PlannedWorkout]) -> list[float | None]:
        return [
            *(activities.planned_running_s(each, self.catalogue, self.runner) for each in planned if each.day == day),
            *(activities.done_running_s(each, self.catalogue, self.runner) for each in self.done if each.day == day),
        ]

    def _to_do(self, plan: Sequence[PlannedWorkout]) -> list[PlannedWorkout]:
        """Without the past, and without what has been done today: a run must not count twice."""
        done: list[tuple[date, Sport | None]] = [(each.day, family(each.sport)) for each in self.done]
        left = []
        for workout in plan:
            if (workout.day, workout.family) in done and not refused(self._alone(workout)):
                done.remove((workout.day, workout.family))
            elif workout.day >= self.today:
                left.append(workout)
        return left

    def _alone(self, workout: PlannedWorkout) -> list[Finding]:
        return replace(self, done=()).workout(workout)

    def _lifted(self, workout: PlannedWorkout, beside: Sequence[PlannedWorkout]) -> frozenset[str]:
        if not (waivers := [each for each in self.waivers if each.day == workout.day]):
            return frozenset()
        written = as_written(workout)
        if any(each is not workout and as_written(each) == written for each in beside):
            return frozenset()  # an exception covers one workout, not its copies
        return frozenset(lifted for each in waivers if each.written == written for lifted in each.lifts)


def refused(findings: Iterable[Finding]) -> list[Finding]:
    return [each for each in findings if each.level == "refuse"]
