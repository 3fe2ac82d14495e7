"""Checking one activity, or a day's running, against one injury."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from typing import Literal

from app.training.findings import Finding
from app.training.injuries import rules
from app.training.injuries.activities import BELOW_TEMPO, Activity
from app.training.injuries.injury import Injury, dose_in_words, within_dose
from app.training.injuries.words import in_words, tags_mentioned
from app.training.planned import PlannedWorkout, flatten
from app.training.routines import Prescription
from app.training.sentences import capitalized
from app.training.strength.one_rep_max import SAME_KG
from app.training.units import Units, minutes
from app.training.values import value


@value
class InjuryCheck:
    injury: Injury
    item: str  # what the findings are about
    working_kg: Mapping[str, float]  # by exercise id
    units: Units

    def activity(self, part: Activity, session: Sequence[Prescription]) -> list[Finding]:
        """`session` is every exercise of the same day, since a dose is a day's."""
        found = list(self.bans(part)) or [*self._unlisted_exercises(part), *self._lift_cap(part)]
        given = part.prescription
        dose = next((each for each in self.injury.rehab if given and each.exercise_id == given.exercise_id), None)
        if not dose or self.injury.no_training:
            return found
        if within_dose(dose, [each for each in session if each.exercise_id == dose.exercise_id]):
            return []
        message = f"{part.name} is allowed as rehabilitation up to {dose_in_words(dose, self.units)} a day."
        refuses = any(each.level == "refuse" for each in found)
        return [self._finding("injury_dose", message, "Keep to that.")] if refuses else found

    def bans(self, part: Activity) -> Iterator[Finding]:
        limits = self.injury.restrictions
        if limits.no_training:
            message = "all training is stopped until a doctor has seen them."
            yield self._finding("injury_restriction", message, "Plan rest, and urge medical care.")
        elif part.tags is None:
            fix = "Say what it loads: `loads` for a planned workout, save_exercise for an exercise."
            yield self._finding("injury_unknown_load", f"what {part.name} loads is unknown.", fix)
        elif hit := part.tags & limits.forbidden:
            message = f"it forbids {in_words(hit)}, which rules out {part.name}."
            yield self._finding("injury_restriction", message, f"{self._keep_clear}Only the athlete can loosen this.")
        elif limits.resting in part.limbs:
            message = f"it forbids all work for the {limits.resting}, which rules out {part.name}."
            yield self._finding("injury_restriction", message, "Choose work for other parts.")

    def running_time(self, runs: Sequence[float | None]) -> Iterator[Finding]:
        """`runs` are the seconds of each run of one day."""
        limits = self.injury.restrictions
        if not limits.caps_running:
            return
        cap, total = f"running is capped at {limits.run_minutes} min a day", sum(each or 0 for each in runs)
        if None in runs:
            message = f"{cap}, and the length of a run on this day is unknown."
            yield self._finding("injury_cap", message, "Give every run and step a duration.")
        elif total > limits.run_minutes * 60 + 1:
            message = f"{cap}; with all that is planned or done, this day has {minutes(total)} min."
            yield self._finding("injury_cap", message, "Shorten it, and give it as a duration.")

    def consecutive_runs(self, day: date) -> Iterator[Finding]:
        if self.injury.restrictions.caps_running:
            message = f"no running on consecutive days, and {day} has a run."
            yield self._finding("injury_cap", message, "Leave a day between runs.")

    def cautions(self, workout: PlannedWorkout, parts: Sequence[Activity]) -> Iterator[Finding]:
        """Free text never passes or fails a workout, and caps have no figure for most sports. Both only warn."""
        if workout.sport == "rest":
            return
        limits = self.injury.restrictions
        texts = [workout.name, workout.purpose, workout.notes, *(step.notes for step, _ in flatten(workout.steps))]
        texts += [each.notes for each in workout.exercises]
        allowed = frozenset(tag for each in parts for tag in each.tags or ())  # as rehabilitation, if it is forbidden
        if named := tags_mentioned(". ".join(filter(None, texts))) & limits.forbidden - allowed:
            message = f"the text seems to ask for {in_words(named)}, which is forbidden."
            yield self._finding("injury_wording", message, "Take it out if it is meant.", "warn")
        capped = frozenset(tag for each in parts if not each.prescription for tag in each.tags or ()) & limits.capped
        if capped and workout.intensity not in BELOW_TEMPO:
            message = f"this is hard, and {in_words(capped)} should stay light."
            yield self._finding("injury_cap", message, "Make it easy or moderate.", "warn")

    def _unlisted_exercises(self, part: Activity) -> Iterator[Finding]:
        """A session that lists no exercises is refused where an ordinary one would hold something forbidden."""
        limits = self.injury.restrictions
        bans_lifts = bool(limits.resting or limits.forbidden - rules.FORBIDDEN_WHEN_MILD - {"run"})
        gentle = part.name not in ("strength", "rehab") and not limits.capped & (part.tags or frozenset())
        if not part.lists_no_exercises or (gentle and not bans_lifts):
            return
        otherwise = ", or give their tags in `loads`" if part.name == "strength" else ""
        fix = f"{self._keep_clear}List the exercises{otherwise}."
        refuses = limits.resting or (bans_lifts and part.name == "strength")
        message = f"{part.name} without its exercises cannot be checked."
        yield self._finding("injury_unchecked", message, fix, "refuse" if refuses else "warn")

    def _lift_cap(self, part: Activity) -> Iterator[Finding]:
        given = part.prescription
        if not (given and part.tags and part.tags & self.injury.restrictions.capped):
            return
        last, kg, share = self.working_kg.get(given.exercise_id), given.weight_kg, f"{rules.LIFT_CAP_SHARE:.0%}"
        if given.amrap:
            message = f"{part.name} is capped, which rules out as many reps as possible."
            yield self._finding("injury_cap", message, "Set amrap to false.")
        if part.assisted:
            if last and kg is not None and kg < last - SAME_KG:
                message = f"{part.name} needs at least the {self.units.say_weight(last)} of assistance last used."
                yield self._finding("injury_cap", message, "Give more assistance.")
        elif last is None and kg:
            message = f"{part.name} is capped at {share} of its working weight, which is not known."
            yield self._finding("injury_cap", message, "Leave the weight out, and say to go light.")
        elif last is not None:
            most = last * rules.LIFT_CAP_SHARE
            cap = f"{part.name} is capped at {self.units.say_weight(most)}, {share} of {self.units.say_weight(last)}"
            if kg and kg > most + SAME_KG:
                yield self._finding("injury_cap", f"{cap}; this is {self.units.say_weight(kg)}.", "Lower it.")
            elif kg is None and last:
                yield self._finding("injury_cap", f"{cap}.", "State a weight within the cap.", "warn")

    @property
    def _keep_clear(self) -> str:
        forbidden = self.injury.restrictions.forbidden
        return f"Keep clear of {in_words(forbidden)}. " if forbidden else ""

    def _finding(self, code: str, message: str, fix: str, level: Literal["refuse", "warn"] = "refuse") -> Finding:
        subject = capitalized(self.injury.label)
        return Finding(level=level, code=code, item=self.item, message=f"{subject}: {message}", fix=fix)
