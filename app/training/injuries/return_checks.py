"""Checking a day's work against one return."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date

from app.training.findings import Finding, refusal, warning
from app.training.injuries.returns import Return, ReturnLimits
from app.training.injuries.work import Work, is_harder
from app.training.sports import Sport
from app.training.strength.one_rep_max import SAME_KG
from app.training.units import Units, minutes
from app.training.values import value

type DayTime = Callable[[Sport], Sequence[float | None]]  # the seconds of each of the day's workouts in a sport


@value
class ReturnCheck:
    returning: Return
    day: date
    item: str  # what the findings are about
    units: Units

    def work(self, parts: Sequence[Work], day_time: DayTime) -> dict[str, Finding]:
        """By what each is about, so that two returns need not say the same."""
        found: dict[str, Finding] = {}
        for each in parts:
            if self.returning.covers(each.sport, each.activity) and (
                limits := self.returning.limits(each.sport, self.day)
            ):
                if limits.rest:
                    message = "no training on a day of fever or the day after."
                    found["rest"] = warning("return_too_much", self.item, self._worded(message), "Plan rest.")
                found |= self._effort(each, limits)
                found |= self._time(each.sport, limits, day_time)
                found |= self.lift(each)
        return found

    def lift(self, work: Work) -> Iterator[tuple[str, Finding]]:
        if not (given := work.activity.prescription):
            return
        if given.amrap and self.returning.limits_lift(work.activity, self.day):
            message = self._worded(f"no set of {work.activity.name} for as many reps as possible.")
            yield f"{given.exercise_id} amrap", warning("return_too_much", self.item, message, "Set amrap to false.")
        most = self.returning.most_kg(given.exercise_id, work.activity, self.day)
        if most is not None and given.weight_kg and given.weight_kg > most + SAME_KG:
            say = self.units.say_weight
            message = f"{work.activity.name} up to {say(most)}; this is {say(given.weight_kg)}."
            yield given.exercise_id, warning("return_too_much", self.item, self._worded(message), "Lower it.")

    def _effort(self, work: Work, limits: ReturnLimits) -> Iterator[tuple[str, Finding]]:
        refuses = limits.refuses and is_harder(work.effort, "moderate")
        if refuses or (work.sport != "strength" and is_harder(work.effort, limits.effort)):
            most = "moderate" if work.sport == "strength" else limits.effort
            message = f"effort up to {most}; by its intensity, pace or targets this is {work.effort}."
            yield f"{work.sport} effort", self._finding(message, limits, refuses=refuses)

    def _time(self, sport: Sport, limits: ReturnLimits, day_time: DayTime) -> Iterator[tuple[str, Finding]]:
        if limits.minutes is None:
            return
        times = day_time(sport)
        limit, total = f"{sport.replace('_', ' ')} up to {limits.minutes} min a day", sum(filter(None, times))
        if None in times:
            message = f"{limit}, and its length on this day is unknown. Give every workout and step a duration."
            yield f"{sport} time", self._finding(message, limits, refuses=limits.refuses)
        elif total > limits.minutes * 60 + 1:
            message = f"{limit}; with all that is planned or done, this day has {minutes(total)} min."
            refuses = limits.refused_over_minutes is not None and total > limits.refused_over_minutes * 60 + 1
            yield f"{sport} time", self._finding(message, limits, refuses=refuses)

    def _finding(self, message: str, limits: ReturnLimits, *, refuses: bool) -> Finding:
        within = f" and within {limits.minutes} min" if limits.minutes else ""
        fix = "Plan rest." if limits.rest else f"Keep it {limits.effort}{within}."
        if refuses:
            exception = "Only the athlete can approve more: propose_change with exception."
            return refusal("return_too_soon", self.item, self._worded(message), f"{fix} {exception}")
        return warning("return_too_much", self.item, self._worded(message), fix)

    def _worded(self, message: str) -> str:
        stage = self.returning.stage_on(self.day)
        assert stage
        return f"Stage {stage.number} of the {self.returning.label}, to {self.returning.last_day_of(stage)}: {message}"
