"""The plan against capacity: each workout's length, and each week's volume."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta

from app.training.findings import warning
from app.training.injuries.activities import of_prescription, prescribed_running_s
from app.training.injuries.waivers import workout_digest
from app.training.planned import PlannedWorkout, Size, by_day, largest, total
from app.training.plans import rules
from app.training.plans.growth import SizeLimits, as_warning, in_minutes
from app.training.plans.situation import Concern, Situation
from app.training.plans.sport_log import SportLog
from app.training.sports import Sport

_TO_WEEK_END = timedelta(days=6)


def size_concerns(to_do: Sequence[PlannedWorkout], situation: Situation) -> list[Concern]:
    """For workouts from today on that are neither done nor blocked."""
    by_sport: dict[Sport, dict[str, Size]] = {}
    for each in to_do:
        for sport, size in _sizes(each, situation).items():
            by_sport.setdefault(sport, {})[each.id] = size
    judged = [sport for sport in by_sport if sport not in rules.GENTLE_SPORTS]
    return [each for sport in judged for each in _SportCheck(sport, by_sport[sport], to_do, situation).concerns()]


def _sizes(workout: PlannedWorkout, situation: Situation) -> dict[Sport, Size]:
    """A treadmill run among a workout's exercises is a run too."""
    sizes = workout.sizes(situation.speeds)
    seconds = prescribed_running_s([of_prescription(each, situation.gate.catalogue) for each in workout.exercises])
    if not seconds:
        return sizes
    listed = Size(duration_s=seconds).completed(situation.speeds.get("running"))
    together = largest if workout.family == "running" else total
    return sizes | {"running": together([listed, sizes.get("running", Size())])}


def _approved_ids(to_do: Sequence[PlannedWorkout], situation: Situation) -> set[str]:
    """An exception covers one workout, not its copies."""
    return set({workout_digest(each): each.id for each in to_do if situation.gate.excuses_size(each)}.values())


class _SportCheck:
    """Goes through one sport's weeks in order, since what passes becomes the reference for what follows."""

    def __init__(
        self, sport: Sport, sizes: dict[str, Size], to_do: Sequence[PlannedWorkout], situation: Situation
    ) -> None:
        self.sport, self.sizes, self.to_do, self.situation = sport, sizes, to_do, situation
        self.days = by_day([each for each in to_do if each.id in self.sizes])
        self.log = SportLog(sport, situation)
        self.size_limits = SizeLimits(sport, situation)
        self.excused = _approved_ids(to_do, situation)
        self.races = {day for day in self.days if situation.season.excuses(sport, day, day, self._outing(day))}

    def concerns(self) -> list[Concern]:
        found: list[Concern] = []
        for start in dict.fromkeys(map(self.situation.calendar.week_start, self.days)):
            days = self._days_from(start)
            for day in days:
                found += (concerns := list(self._check_length(day)))
                if day not in self.races and not any(each.refuses for each in concerns):
                    self.log.planned[day] = [self.sizes[each.id] for each in self.days[day]]
            found += (concerns := [*self._check_week(start), *self._check_too_short(start)])
            for day in days if any(each.refuses for each in concerns) else ():
                self.log.planned.pop(day, None)
        if not any(each.refuses and each.finding.code == "week_too_big" for each in found):
            found += self._check_across_weeks()
        return _warn_of_new_sport_once(found)

    def _check_length(self, day: date) -> Iterator[Concern]:
        workouts, reference, size = self.days[day], self.log.reference(day), self._outing(day)
        states_distance = any(each.sizes({}).get("running", Size()).distance_m for each in workouts)
        if self.sport == "running" and reference and not states_distance:
            size = _at_long_run_pace(size, reference)
        if not (finding := self.size_limits.check_workout(size, reference, f"{day} {self.sport}")):
            return
        if self.sport == "running" and len(workouts) + len(self.log.done.get(day, [])) > 1:
            finding = replace(finding, message=f"{finding.message} A day's runs, planned and done, count together.")
        if day in self.races:
            finding = as_warning(finding, "It is a registered race.")
        elif self._is_approved(day):
            finding = as_warning(finding, "The athlete approved it as an exception.")
        elif not self.log.done_before(day) and (size.duration_s or 0) <= rules.NEW_RUN_REFUSE_S:
            finding = replace(finding, level="warn")  # a short planned run must not forbid what none at all allows
        yield Concern.about(finding, *workouts)

    def _is_approved(self, day: date) -> bool:
        """An exception covers one workout, so whatever else the day holds must pass by itself."""
        others = [self.sizes[each.id] for each in self.days[day] if each.id not in self.excused]
        return len(others) < len(self.days[day]) and (total(others).distance_m or 0) <= rules.RUN_REFUSE_BEYOND_M

    def _check_week(self, start: date) -> Iterator[Concern]:
        highest, item = self.log.highest_week_s(start), f"week of {start} {self.sport}"
        if finding := self.size_limits.check_week(sum(self._daily_s(start)), highest, item):
            unexcused = self.size_limits.check_week(sum(self._daily_s(start, excused=False)), highest, item)
            if finding.level == "refuse" and not (unexcused and unexcused.level == "refuse"):
                finding = as_warning(finding, "It holds a registered race or an approved exception.")
            yield Concern.about(finding, *self._workouts_from(start))

    def _check_across_weeks(self) -> list[Concern]:
        """Seven days across two weeks. One run is forgiven, since a long run may move from Sunday to Saturday."""
        for start in self.days:
            daily = sorted(self._daily_s(start, excused=False))
            week = self.situation.calendar.week_start(start)
            highest, item = self.log.highest_week_s(week), f"7 days from {start} {self.sport}"
            lenient = self.size_limits.check_week(sum(daily) - daily[-2], highest, item)
            beyond_both = sum(daily) - daily[-2] > max(sum(self._daily_s(week + timedelta(weeks=n))) for n in (0, 1))
            finding = self.size_limits.check_week(sum(daily), highest, item)
            if finding and lenient and lenient.level == "refuse" and beyond_both:
                return [Concern.about(finding, *self._workouts_from(start))]
        return []

    def _check_too_short(self, start: date) -> Iterator[Concern]:
        days = self._days_from(start)
        outings = [*map(self._outing, days), *self.log.outings(start, start + _TO_WEEK_END)]
        usual, longest = largest(self.log.done_before(days[0])).duration_s or 0, largest(outings).duration_s or 0
        whole = len(days) > 1 or any(each.day == start + _TO_WEEK_END for each in self.to_do)
        if self.sport not in rules.ENDURANCE_SPORTS or not whole or self._has_reason(start):
            return
        if usual >= rules.SHORT_FROM_S and 0 < longest < usual * rules.SHORT_SHARE:
            message = f"The week's longest is {in_minutes(longest)}, {longest / usual:.0%} of {in_minutes(usual)} done."
            fix = "Plan for what the athlete can do, or give a reason: taper, injury, travel or recovery."
            finding = warning("below_capacity", f"week of {start} {self.sport}", message, fix)
            yield Concern.about(finding, *self._workouts_from(start))

    def _has_reason(self, start: date) -> bool:
        situation, end = self.situation, start + _TO_WEEK_END
        return (
            bool(situation.gate.injuries)
            or any(each.stage_on(start) for each in situation.gate.returns)
            or any(each.reason for each in self.to_do if start <= each.day <= end)
            or any(trip.start <= end and start <= trip.end for trip in situation.calendar.trips)
            or situation.season.is_light(start, end, situation.settings.templates)
        )

    def _outing(self, day: date) -> Size:
        done = self.log.done.get(day, []) if self.sport == "running" else []
        return self.log.outing([*(self.sizes[each.id] for each in self.days[day]), *done])

    def _daily_s(self, start: date, *, excused: bool = True) -> list[float]:
        """Seven days' time, done and planned; with `excused` off, without races and exceptions."""
        daily = []
        for day in (start + timedelta(days=offset) for offset in range(7)):
            planned = [
                self.sizes[each.id]
                for each in self.days.get(day, [])
                if excused or not (day in self.races or each.id in self.excused)
            ]
            raced = not excused and self.situation.season.race_on(day)
            daily.append(total([*planned, *([] if raced else self.log.done.get(day, []))]).duration_s or 0)
        return daily

    def _days_from(self, start: date) -> list[date]:
        return [day for day in self.days if start <= day <= start + _TO_WEEK_END]

    def _workouts_from(self, start: date) -> list[PlannedWorkout]:
        return [each for day in self._days_from(start) for each in self.days[day]]


def _at_long_run_pace(size: Size, reference: Size) -> Size:
    """Limit a timed run's distance to what the longest run's pace would cover, which on hills is below the median."""
    if not (size.duration_s and size.distance_m and reference.duration_s and reference.distance_m):
        return size
    return replace(size, distance_m=min(size.distance_m, size.duration_s * reference.distance_m / reference.duration_s))


def _warn_of_new_sport_once(concerns: list[Concern]) -> list[Concern]:
    warnings = [each for each in concerns if each.finding.code == "no_recent_history" and not each.refuses]
    return [each for each in concerns if each not in warnings[1:]]
