"""A program against the calendar, the athlete's capacity and its own earlier weeks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from app.training.calendar import DAY
from app.training.findings import Finding, refusal, refused, warning
from app.training.load.capacity import WEEKS
from app.training.planned import Size, largest, total
from app.training.plans.brief import usual_week
from app.training.plans.growth import SizeLimits, as_warning, in_minutes
from app.training.plans.rules import ENDURANCE_SPORTS, GENTLE_SPORTS, NEW_RUN_REFUSE_S
from app.training.plans.situation import Situation
from app.training.plans.sport_log import SportLog
from app.training.season import rules
from app.training.season.programs import Program, WeekTarget
from app.training.sports import Sport, family
from app.training.values import value


def check_program(program: Program, situation: Situation, claimed_longest_s: float | None = None) -> list[Finding]:
    """Weeks that are over are not judged. `claimed_longest_s` is about the program's first sport."""
    if faults := list(_check_dates(program, situation)):
        return faults
    found = list(_check_claim(claimed_longest_s, family(program.targets[0].sport), situation))
    for sport in dict.fromkeys(family(each.sport) for each in program.targets):
        if sport not in GENTLE_SPORTS:
            found += _SportCheck(sport, program, situation).findings()
    if weeks := sorted({each.week for each in forbidden_targets(program, situation)}):
        message = f"An open injury rules out or caps {len(weeks)} of its weeks, from week {weeks[0]}."
        fix = "They are kept as conditional, and cannot enter the plan as written until the injury allows."
        found.append(warning("conditional_weeks", "program", message, fix))
    return found


def forbidden_targets(program: Program, situation: Situation) -> list[WeekTarget]:
    """The targets still ahead that an open injury forbids. They are derived, so they clear when it does."""
    gate, speed = situation.gate, situation.speeds.get("running")
    caps = [each.restrictions.run_minutes * 60 for each in gate.injuries if "run" in each.restrictions.capped]

    def forbidden(target: WeekTarget) -> bool:
        longest_s = target.longest.completed(speed).duration_s or 0
        over_cap = family(target.sport) == "running" and any(longest_s > cap for cap in caps)
        return over_cap or bool(refused(gate.sport(target.sport)))

    return [each for each in program.targets if program.start_of(each.week + 1) > situation.today and forbidden(each)]


def _check_dates(program: Program, situation: Situation) -> Iterator[Finding]:
    today = situation.today
    if program.end < today:
        message = f"It ended on {program.end}, and today is {today}."
        yield refusal("in_the_past", "program", message, "Check start_date.")
    if (ahead := (program.start - today).days) > rules.PROGRAM_START_WITHIN_DAYS:
        message = f"It starts in {ahead} days; the most is {rules.PROGRAM_START_WITHIN_DAYS}."
        fix = "Check start_date, or save it nearer the time."
        yield refusal("too_far_ahead", "program", message, fix)


def _check_claim(claimed_s: float | None, sport: Sport, situation: Situation) -> Iterator[Finding]:
    known_s = largest(SportLog(sport, situation).done_before(situation.today + DAY)).duration_s
    if claimed_s and known_s and abs(claimed_s / known_s - 1) > rules.CLAIM_TOLERANCE:
        message = f"It assumes a longest of {in_minutes(claimed_s)}; 30 days of {sport} show {in_minutes(known_s)}."
        fix = "Build it on the recorded figure, or log workouts that are missing."
        yield refusal("wrong_capacity", "program", message, fix)
    elif claimed_s and not known_s:
        message = f"No {sport} is recorded in 30 days, so the claimed {in_minutes(claimed_s)} counts for nothing."
        yield Finding(level="note", code="wrong_capacity", item="program", message=message)


@value
class _Week:
    number: int
    volume: Size
    longest: Size
    explained: bool  # the program gives a reason for it to be light


class _SportCheck:
    def __init__(self, sport: Sport, program: Program, situation: Situation) -> None:
        self.sport, self.program, self.situation = sport, program, situation
        self.log = SportLog(sport, situation)
        self.size_limits = SizeLimits(sport, situation)
        first = program.week_on(situation.today) or 1
        self.weeks = [self._week(number) for number in range(first, program.weeks + 1)]
        self.begins = min(program.start_of(first), situation.today + DAY)

    def findings(self) -> list[Finding]:
        found = list(self._too_easy_start(self.weeks[0]))
        volumes = self.log.weeks_before(self.begins)
        longests = [largest(self.log.done_before(self.situation.today + DAY))] * WEEKS
        for week in self.weeks:
            start = self.program.start_of(week.number)
            race = self.situation.season.excuses(self.sport, start, start + 6 * DAY, week.longest)
            found += self._growth(week, largest(volumes[-WEEKS:]), largest(longests[-WEEKS:]), race)
            found += self._over_return(week, start + 6 * DAY)
            volumes.append(week.volume)
            longests.append(Size() if race else week.longest)
        return [*found, *self._no_easier_week()]

    def _week(self, number: int) -> _Week:
        speed = self.situation.speeds.get(self.sport)
        own = [each for each in self.program.targets if each.week == number and family(each.sport) == self.sport]
        longest = largest(each.longest.completed(speed) for each in own)
        volume = largest([total(each.volume.completed(speed) for each in own), longest])
        return _Week(number=number, volume=volume, longest=longest, explained=any(each.reason for each in own))

    def _growth(self, week: _Week, highest: Size, reference: Size, race: bool) -> Iterator[Finding]:
        item, longest_s = f"week {week.number} {self.sport}", week.longest.duration_s or 0
        length = self.size_limits.check_workout(week.longest, None if reference == Size() else reference, item)
        if length and longest_s <= NEW_RUN_REFUSE_S and not self.log.done:
            length = replace(length, level="warn")
        for finding in filter(None, [length, *self._very_long(longest_s, item)]):
            yield as_warning(finding, "It is a registered race.") if race else finding
        training_s = (week.volume.duration_s or 0) - (longest_s if race else 0)
        yield from filter(None, [self.size_limits.check_week(training_s, highest.duration_s, item)])

    def _over_return(self, week: _Week, last_day: date) -> Iterator[Finding]:
        """The week's last day allows the most. The plan judges each workout on its own date."""
        limits, longest_s = self.situation.gate.return_limits(self.sport, last_day), week.longest.duration_s or 0
        if limits and limits.minutes and longest_s > limits.minutes * 60 + 1:
            message = (
                f"This week ends in stage {limits.stage} of a return, which allows {limits.minutes} min a day; "
                f"its longest is {in_minutes(longest_s)}."
            )
            yield warning("return_too_much", f"week {week.number} {self.sport}", message, "Shorten it, or start later.")

    def _very_long(self, seconds: float, item: str) -> Iterator[Finding]:
        if self.sport == "running" and seconds > rules.LONG_RUN_WARN_S:
            message = f"The longest run takes about {in_minutes(seconds)}."
            fix = f"Up to {in_minutes(rules.LONG_RUN_WARN_S)} draws no warning."
            finding = refusal if seconds > rules.LONG_RUN_REFUSE_S else warning
            yield finding("very_long_run", item, message, fix)

    def _too_easy_start(self, first: _Week) -> Iterator[Finding]:
        situation, start = self.situation, self.program.start
        light = situation.season.is_light(start, start + 6 * DAY, situation.settings.templates)
        returning = situation.gate.return_limits(self.sport, max(start, situation.today))
        has_reason = first.explained or light or situation.gate.injuries or returning
        if first.number > 1 or has_reason or self.sport not in ENDURANCE_SPORTS:
            return
        # The second longest, so that one race or big day out does not set the bar.
        lengths = sorted(each.duration_s or 0 for each in self.log.done_before(situation.today + DAY))
        usual = {
            "longest workout": (first.longest.duration_s, lengths[-2:][0] if lengths else None),
            "volume": (first.volume.duration_s, usual_week(self.log, self.begins, situation).duration_s),
        }
        for what, (planned_s, usual_s) in usual.items():
            if planned_s and usual_s and planned_s < usual_s * rules.FIRST_WEEK_SHARE:
                message = f"Its {what} is {in_minutes(planned_s)}, against a usual {in_minutes(usual_s)}."
                fix = "Start from what the athlete does, or give the week a reason: taper, injury, travel, recovery."
                yield refusal("below_capacity", f"week 1 {self.sport}", message, fix)

    def _no_easier_week(self) -> Iterator[Finding]:
        stretch: list[_Week] = []
        for week in self.weeks:
            stretch = [] if _is_easier(week, stretch) else [*stretch, week]
            if len(stretch) == rules.EASIER_WEEK_EVERY and self.sport in ENDURANCE_SPORTS:
                message = f"Weeks {stretch[0].number} to {week.number} hold no easier week."
                fix = f"Make one at most {rules.EASIER_SHARE:.0%} of the week before it."
                yield warning("no_easier_week", f"week {week.number} {self.sport}", message, fix)


def _is_easier(week: _Week, before: Sequence[_Week]) -> bool:
    seconds = week.volume.duration_s or 0
    return not seconds or (bool(before) and seconds <= (before[-1].volume.duration_s or 0) * rules.EASIER_SHARE)
