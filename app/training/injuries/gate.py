"""The gate: whether an intention is within what injuries and staged returns allow. It compares tags, never words."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import field, replace
from datetime import date
from functools import cache

from app.training.calendar import DAY
from app.training.duplicates import counted
from app.training.exercises import Catalogue, Exercise
from app.training.findings import Finding, refused, warning
from app.training.injuries import activities, pregnancy, rules, work
from app.training.injuries.checks import InjuryCheck
from app.training.injuries.injury import Injury, UnclearInjury
from app.training.injuries.return_checks import ReturnCheck
from app.training.injuries.returns import Return, ReturnLimits, strictest
from app.training.injuries.waivers import SIZE, Waiver, injury_version, workout_digest
from app.training.planned import Intensity, PlannedWorkout
from app.training.routines import Prescription
from app.training.sources import title
from app.training.sports import Sport, family
from app.training.units import Units
from app.training.values import value
from app.training.workouts import Workout


@value
class InjuryGate:
    """It has no findings for a person who is not injured, returning or pregnant. The strictest rule wins."""

    today: date  # earlier days are not judged
    catalogue: Catalogue
    injuries: tuple[Injury, ...] = ()  # the open ones
    unclear: tuple[UnclearInjury, ...] = ()
    waivers: tuple[Waiver, ...] = ()
    done: tuple[Workout, ...] = ()  # from yesterday on
    # By injury id, then exercise id: the last working weight when the injury was recorded.
    working_kg: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    runner: activities.Runner = field(default_factory=activities.Runner)
    units: Units = field(default_factory=Units)
    returns: tuple[Return, ...] = ()  # those that have not ended
    ended_returns: tuple[Return, ...] = ()  # for judging past days
    pregnant: bool = False
    one_rep_max_kg: Mapping[str, float] = field(default_factory=dict)  # by exercise id, and only in pregnancy

    @property
    def can_refuse(self) -> bool:
        return bool(self.injuries) or any(each.refuses_on(self.today) for each in self.returns)

    @property
    def stopped(self) -> bool:
        return any(each.restrictions.no_training for each in self.injuries)

    def rests_on(self, day: date) -> bool:
        return self.stopped or any(each.rests_on(day) for each in self.returns)

    def return_limits(self, sport: Sport, day: date) -> ReturnLimits | None:
        """What the returns allow in a sport on a day from today on. None where none covers it."""
        judged, activity = work.judged_as(sport), activities.of_sport(sport, "hard")
        found = (each.limits(judged, day) for each in self.returns if each.covers(judged, activity))
        return strictest(filter(None, found))

    def return_cap(self, exercise: Exercise, day: date) -> tuple[float, Return] | None:
        """The most that the returns allow on a lift that day, and the one that says so."""
        known = (each for each in self.returns if exercise.id in each.habits.heaviest_kg)
        caps = [
            (kg, each) for each in known if (kg := each.most_kg(exercise.id, activities.of_exercise(exercise), day))
        ]
        return min(caps, key=lambda cap: cap[0], default=None)

    def sport(self, sport: Sport, intensity: Intensity | None = None) -> list[Finding]:
        """A sport alone, as in a program's week. Caps are judged once it is a workout."""
        activity = activities.of_sport(sport, intensity)
        return [found for injury in self.injuries for found in self._check(injury, sport).bans(activity)]

    def allows(self, exercise: Exercise) -> bool:
        """Whether it may be chosen freely, at a weight within `most_kg`."""
        activity = activities.of_exercise(exercise)
        return not any(refused(self._check(injury, exercise.name).bans(activity)) for injury in self.injuries)

    def is_capped(self, exercise: Exercise) -> bool:
        return any(injury.restrictions.capped & (exercise.tags or frozenset()) for injury in self.injuries)

    def allows_amrap(self, exercise: Exercise, day: date) -> bool:
        """Not under an injury's cap or a return, whether or not a weight is known to take a share of."""
        lift = activities.of_exercise(exercise)
        return not (self.is_capped(exercise) or any(each.limits_lift(lift, day) for each in self.returns))

    def most_kg(self, exercise: Exercise) -> float | None:
        """The cap on its weight: None without one, and 0 where no working weight is known to take a share of."""
        capping = [each for each in self.injuries if each.restrictions.capped & (exercise.tags or frozenset())]
        if exercise.assisted or not capping:
            return None
        return min(self.working_kg.get(each.id, {}).get(exercise.id, 0) for each in capping) * rules.LIFT_CAP_SHARE

    def exercises(self, prescribed: Sequence[Prescription]) -> list[Finding]:
        """One session's exercises, without a date, so a return only warns. A finding's item is the exercise's name."""
        parts = [activities.of_prescription(each, self.catalogue) for each in prescribed]
        running = activities.prescribed_running_s(parts)
        found = []
        for injury in self.injuries:
            for part in parts:
                found += self._check(injury, part.name).activity(part, prescribed)
            if run := next((each for each in parts if each.runs), None):
                found += self._check(injury, run.name).running_time([running])
        for part in parts:
            lift = work.Work(sport="strength", activity=part, effort="easy")
            checks = (self._return_check(each, self.today, part.name) for each in self._strictest_first(self.today))
            found += next(filter(None, ([finding for _, finding in check.lift(lift)] for check in checks)), [])
            found += pregnancy.cautions([lift], part.name, self.one_rep_max_kg) if self.pregnant else ()
        return list(dict.fromkeys(found))

    def workout(self, workout: PlannedWorkout, beside: Sequence[PlannedWorkout] = ()) -> list[Finding]:
        """`beside` is whatever else is planned and not blocked. What has been done is counted without being given."""
        if workout.day < self.today:
            return []
        waived, found = self._waived(workout, beside), []
        for injury in self.injuries:
            against = self.check_injury(injury, workout, beside)
            if refused(against) and injury_version(injury) in waived and injury.severity != "severe":
                against = [_excepted(workout, injury.label)]
            found += against
        if not refused(found):
            found += self._check_returns(workout, beside, waived)
        if self.pregnant:
            found += pregnancy.cautions(self._work_in(workout), workout.label, self.one_rep_max_kg)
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
        allowed: list[PlannedWorkout] = []
        blocked = {}
        for workout in sorted(self._to_do(plan), key=lambda each: each.day):
            if refusals := refused(self.workout(workout, allowed)):
                blocked[workout.id] = refusals
            else:
                allowed.append(workout)
        return blocked

    def obstacles(self, workout: PlannedWorkout, beside: Sequence[PlannedWorkout] = ()) -> dict[str, str]:
        """What refuses a workout and an exception can lift, in words, by its key in a waiver."""
        injuries = {
            injury_version(each): f"your {each.label}"
            for each in self.injuries
            if each.severity != "severe" and refused(self.check_injury(each, workout, beside))
        }
        checked = self._against_returns(workout, beside)
        return injuries | {each.version: f"your {each.label}" for each, found in checked if refused(found.values())}

    def excuses_size(self, workout: PlannedWorkout) -> bool:
        """Whether the athlete has approved this very workout although it is too big a step."""
        return SIZE in self._waived(workout, ())

    def questions(self) -> list[Finding]:
        message = "{} lists an injury that could not be read, so nothing is checked for it."
        fix = "Ask the person what it is, then call save_injury or assess_injury with this id."
        return [warning("injury_unclear", each.id, message.format(title(each.source)), fix) for each in self.unclear]

    def check_injury(
        self, injury: Injury, workout: PlannedWorkout, beside: Sequence[PlannedWorkout] = ()
    ) -> list[Finding]:
        """One injury's findings for a workout, ignoring any approved exception."""
        others = [each for each in beside if each is not workout and each.day >= self.today]
        days_exercises = [each for one in (workout, *others) if one.day == workout.day for each in one.exercises]
        parts = activities.of_workout(workout, self.catalogue, self.runner)
        check = self._check(injury, workout.label)
        found = [each for part in parts for each in check.activity(part, days_exercises)]
        if not refused(found) and any(each.runs for each in parts):
            found += check.running_time(self._running(workout.day, [workout, *others]))
            for day in (workout.day - DAY, workout.day + DAY):
                if any(each != 0 for each in self._running(day, others)):
                    found += check.consecutive_runs(day)
        return found if refused(found) else [*found, *check.cautions(workout, parts)]

    def _check_returns(
        self, workout: PlannedWorkout, beside: Sequence[PlannedWorkout], waived: frozenset[str]
    ) -> list[Finding]:
        """Where several returns find the same fault, the strictest speaks."""
        found: dict[str, Finding] = {}
        for each, against in self._against_returns(workout, beside):
            if refusals := refused(against.values()):
                if each.version not in waived:
                    return refusals
                against = dict.fromkeys(against, _excepted(workout, each.label))
            found = against | found
        return list(found.values())

    def _against_returns(
        self, workout: PlannedWorkout, beside: Sequence[PlannedWorkout]
    ) -> list[tuple[Return, dict[str, Finding]]]:
        if not (running := self._strictest_first(workout.day)):
            return []
        planned = [workout, *(each for each in beside if each is not workout and each.day == workout.day)]
        done = [each for each in counted(self.done) if each.day == workout.day]

        @cache
        def day_time(sport: Sport) -> list[float | None]:
            return [
                *(work.planned_s(each, sport, self.catalogue, self.runner) for each in planned),
                *(work.done_s(each, self.runner) for each in done if work.judged_as(each.sport) == sport),
            ]

        parts = self._work_in(workout)
        return [(each, self._return_check(each, workout.day, workout.label).work(parts, day_time)) for each in running]

    def _strictest_first(self, day: date) -> list[Return]:
        stages = [(stage.number, each) for each in self.returns if (stage := each.stage_on(day))]
        return [each for _, each in sorted(stages, key=lambda pair: pair[0])]

    def _work_in(self, workout: PlannedWorkout) -> list[work.Work]:
        return work.work_in(workout, self.catalogue, self.runner)

    def _return_check(self, returning: Return, day: date, item: str) -> ReturnCheck:
        return ReturnCheck(returning=returning, day=day, item=item, units=self.units)

    def _check(self, injury: Injury, item: str) -> InjuryCheck:
        return InjuryCheck(injury=injury, item=item, working_kg=self.working_kg.get(injury.id, {}), units=self.units)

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
            if (workout.day, workout.family) in done and not refused(replace(self, done=()).workout(workout)):
                done.remove((workout.day, workout.family))
            elif workout.day >= self.today:
                left.append(workout)
        return left

    def _waived(self, workout: PlannedWorkout, beside: Sequence[PlannedWorkout]) -> frozenset[str]:
        """What the athlete's exceptions set aside for this workout: see `Waiver.lifts`."""
        if not (waivers := [each for each in self.waivers if each.day == workout.day]):
            return frozenset()
        written = workout_digest(workout)
        if any(each is not workout and workout_digest(each) == written for each in beside):
            return frozenset()  # an exception covers one workout, not its copies
        return frozenset(waived for each in waivers if each.written == written for waived in each.lifts)


def _excepted(workout: PlannedWorkout, label: str) -> Finding:
    message = f"This passes only as an exception to the {label}."
    return Finding(level="note", code="injury_exception", item=workout.label, message=message)
