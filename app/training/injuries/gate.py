"""The gate: whether an intention is within what the open injuries allow. It compares tags, never words."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import field, replace
from datetime import date, timedelta
from typing import Literal

from app.training.exercises import Catalogue, Exercise
from app.training.findings import Finding
from app.training.injuries import activities, rules
from app.training.injuries.activities import Activity, Runner
from app.training.injuries.doses import dose_in_words, within
from app.training.injuries.injury import Injury, UnclearInjury
from app.training.injuries.waivers import SIZE, Waiver, as_written, standing
from app.training.injuries.words import in_words, tags_mentioned
from app.training.plans.planned import Intensity, PlannedWorkout
from app.training.plans.steps import leaves
from app.training.routines import Prescription
from app.training.sports import Sport, family
from app.training.strength.one_rep_max import SAME_KG
from app.training.units import Units, minutes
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

    def sport(self, sport: Sport, intensity: Intensity | None = None, *, item: str | None = None) -> list[Finding]:
        """A sport alone, as in a program's week. Caps are judged once it is a workout."""
        activity = activities.of_sport(sport, intensity)
        return [found for injury in self.injuries for found in self._banned(injury, activity, item or sport)]

    def allows(self, exercise: Exercise) -> bool:
        """Whether it may be chosen freely, at a weight within `most_kg`."""
        activity = activities.of_exercise(exercise)
        return not any(refused(self._banned(injury, activity, exercise.name)) for injury in self.injuries)

    def is_capped(self, exercise: Exercise) -> bool:
        return any(injury.restrictions.capped & (exercise.tags or frozenset()) for injury in self.injuries)

    def most_kg(self, exercise: Exercise) -> float | None:
        """The cap on its weight: None without one, and 0 where no working weight is known to take a share of."""
        capping = [each for each in self.injuries if each.restrictions.capped & (exercise.tags or frozenset())]
        if exercise.assisted or not capping:
            return None
        return min(self.working_kg.get(each.id, {}).get(exercise.id, 0) for each in capping) * rules.LIFT_CAP_SHARE

    def exercises(self, prescribed: Sequence[Prescription], *, item: str | None = None) -> list[Finding]:
        """One session's exercises, without a date. A finding's item is `item`, or else the exercise's name."""
        parts = [activities.of_prescription(each, self.catalogue) for each in prescribed]
        running = activities.prescribed_running_s(parts)
        found = []
        for injury in self.injuries:
            for part in parts:
                found += self._part(injury, part, prescribed, item or part.name)
            if run := next((each for each in parts if each.runs), None):
                found += self._run_cap(injury, [running], item or run.name)
        return list(dict.fromkeys(found))

    def workout(self, workout: PlannedWorkout, beside: Sequence[PlannedWorkout] = ()) -> list[Finding]:
        """`beside` is whatever else is planned and not blocked. What has been done is counted without being given."""
        if workout.day < self.today:
            return []
        lifted, found = self._lifted(workout, beside), []
        for injury in self.injuries:
            against = self.against(injury, workout, beside)
            if refused(against) and standing(injury) in lifted and injury.severity != "severe":
                message = f"The athlete approved this as an exception to the {injury.label}."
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
        found = [each for part in parts for each in self._part(injury, part, days_exercises, workout.label)]
        if not refused(found) and any(each.runs for each in parts):
            found += self._run_cap(injury, self._running(workout.day, [workout, *others]), workout.label)
            found += self._rest_between_runs(injury, workout, others)
        return found if refused(found) else found + _cautions(injury, workout, parts)

    def _part(self, injury: Injury, part: Activity, session: Sequence[Prescription], item: str) -> list[Finding]:
        found = list(self._banned(injury, part, item)) or list(self._lift_cap(injury, part, item))
        given = part.prescription
        dose = next((each for each in injury.rehab if given and each.exercise_id == given.exercise_id), None)
        if not dose or injury.no_training:
            return found
        if within(dose, [each for each in session if each.exercise_id == dose.exercise_id]):
            return []
        message = f"{part.name} is allowed as rehabilitation up to {dose_in_words(dose, self.units)} a day."
        return [_finding("refuse", "injury_dose", item, injury, message, "Keep to that.")] if refused(found) else found

    def _banned(self, injury: Injury, part: Activity, item: str) -> Iterator[Finding]:
        limits = injury.restrictions
        fix = f"Choose something without {in_words(limits.forbidden)}. Only the athlete can loosen this."
        if limits.no_training:
            message = "All training is stopped until a doctor has seen them."
            yield _finding("refuse", "injury_restriction", item, injury, message, "Plan rest, and urge medical care.")
        elif part.tags is None:
            fix = "Say what it loads: `loads` for a planned workout, save_exercise for an exercise."
            yield _finding("refuse", "injury_unknown_load", item, injury, f"What {part.name} loads is unknown.", fix)
        elif hit := part.tags & limits.forbidden:
            message = f"No {in_words(hit)}, which rules out {part.name}."
            yield _finding("refuse", "injury_restriction", item, injury, message, fix)
        elif limits.resting in part.limbs:
            message = f"No work for the {limits.resting}, which rules out {part.name}."
            yield _finding("refuse", "injury_restriction", item, injury, message, "Choose work for other parts.")
        elif part.vague:
            level: Literal["refuse", "warn"] = "refuse" if limits.resting else "warn"
            message = f"This {part.name} lists no exercises, so it cannot be checked."
            yield _finding(level, "injury_unchecked", item, injury, message, f"List its exercises. {fix}")

    def _lift_cap(self, injury: Injury, part: Activity, item: str) -> Iterator[Finding]:
        given = part.prescription
        if not (given and part.tags and part.tags & injury.restrictions.capped):
            return
        last, kg = self.working_kg.get(injury.id, {}).get(given.exercise_id), given.weight_kg
        if part.assisted:
            if last and kg is not None and kg < last - SAME_KG:
                message = f"{part.name} needs at least the {self._weight(last)} of assistance last used."
                yield _finding("refuse", "injury_cap", item, injury, message, "Give more assistance.")
        elif last is None and kg:
            message = f"{part.name} is capped at {rules.LIFT_CAP_SHARE:.0%} of its working weight, which is not known."
            yield _finding("refuse", "injury_cap", item, injury, message, "Leave the weight out, and say to go light.")
        elif last is not None:
            most = last * rules.LIFT_CAP_SHARE
            cap = f"{part.name} is capped at {self._weight(most)}, {rules.LIFT_CAP_SHARE:.0%} of {self._weight(last)}"
            if kg and kg > most + SAME_KG:
                yield _finding("refuse", "injury_cap", item, injury, f"{cap}; this is {self._weight(kg)}.", "Lower it.")
            elif kg is None and last:
                yield _finding("warn", "injury_cap", item, injury, f"{cap}.", "State a weight within the cap.")

    def _run_cap(self, injury: Injury, runs: Sequence[float | None], item: str) -> Iterator[Finding]:
        limits = injury.restrictions
        if not limits.caps_running:
            return
        cap, total = f"Running is capped at {limits.run_minutes} min a day", sum(each or 0 for each in runs)
        if None in runs:
            message = f"{cap}, and the length of a run on this day is unknown."
            yield _finding("refuse", "injury_cap", item, injury, message, "Give every run and step a duration.")
        elif total > limits.run_minutes * 60 + 1:
            message = f"{cap}; with all that is planned or done, this day has {minutes(total)} min."
            yield _finding("refuse", "injury_cap", item, injury, message, "Shorten it, and give it as a duration.")

    def _rest_between_runs(
        self, injury: Injury, workout: PlannedWorkout, others: Sequence[PlannedWorkout]
    ) -> Iterator[Finding]:
        if injury.restrictions.caps_running:
            for day in (workout.day - _DAY, workout.day + _DAY):
                if any(each != 0 for each in self._running(day, others)):
                    message = f"No running on consecutive days, and {day} has a run."
                    yield _finding("refuse", "injury_cap", workout.label, injury, message, "Leave a day between runs.")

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

    def _weight(self, kg: float) -> str:
        return f"{self.units.show_weight(kg)} {self.units.weight}"


def refused(findings: Iterable[Finding]) -> list[Finding]:
    return [each for each in findings if each.level == "refuse"]


def _cautions(injury: Injury, workout: PlannedWorkout, parts: Sequence[Activity]) -> list[Finding]:
    """Free text never passes or fails a workout, and caps have no figure for most sports. Both are worth a word."""
    if workout.sport == "rest":
        return []
    limits, found = injury.restrictions, []
    texts = [workout.name, workout.purpose, workout.notes, *(step.notes for step, _ in leaves(workout.steps))]
    texts += [each.notes for each in workout.exercises]
    allowed = frozenset(tag for each in parts for tag in each.tags or ())  # as rehabilitation, if it is forbidden
    if named := tags_mentioned(". ".join(filter(None, texts))) & limits.forbidden - allowed:
        message = f"The text seems to ask for {in_words(named)}, which is forbidden."
        found.append(_finding("warn", "injury_wording", workout.label, injury, message, "Take it out if it is meant."))
    capped = frozenset(tag for each in parts if not each.prescription for tag in each.tags or ()) & limits.capped
    if capped and workout.intensity not in (*activities.EASY, "moderate"):
        message = f"This is hard, and {in_words(capped)} should stay light."
        found.append(_finding("warn", "injury_cap", workout.label, injury, message, "Make it easy or moderate."))
    return found


def _finding(level: Literal["refuse", "warn"], code: str, item: str, injury: Injury, message: str, fix: str) -> Finding:
    return Finding(
        level=level, code=code, item=item, message=f"{injury.label[0].upper()}{injury.label[1:]}: {message}", fix=fix
    )
