"""A program against the calendar, the athlete's capacity and its own earlier weeks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import timedelta

from app.training.findings import Finding
from app.training.injuries.gate import refused
from app.training.load.capacity import WEEKS
from app.training.plans.brief import usual_week
from app.training.plans.growth import Yardstick, in_minutes, only_a_warning
from app.training.plans.ledger import Ledger
from app.training.plans.planned import Size, largest, total
from app.training.plans.rules import ENDURANCE_SPORTS, GENTLE_SPORTS, NEW_RUN_REFUSE_S
from app.training.plans.situation import Situation
from app.training.season import rules
from app.training.season.programs import Program, WeekTarget
from app.training.sports import Sport, family
from app.training.values import value

_DAY = timedelta(days=1)


def check_program(program: Program, situation: Situation, claimed_longest_s: float | None = None) -> list[Finding]:
    """Weeks that are over are not judged. The claim is about the program's first sport."""
    if faults := list(_dates(program, situation)):
        return faults
    found = list(_claim(claimed_longest_s, family(program.targets[0].sport), situation))
    for sport in dict.fromkeys(family(each.sport) for each in program.targets):
        if sport not in GENTLE_SPORTS:
            found += _Sport(sport, program, situation).findings()
    if weeks := sorted({each.week for each in conditional(program, situation)}):
        message = f"An open injury rules out or caps {len(weeks)} of its weeks, from week {weeks[0]}."
        fix = "They are kept as conditional, and cannot enter the plan as written until the injury allows."
        found.append(Finding(level="warn", code="conditional_weeks", item="program", message=message, fix=fix))
    return found


def conditional(program: Program, situation: Situation) -> list[WeekTarget]:
    """The targets still ahead that an open injury forbids. They are derived, so they clear when it does."""
    gate, speed = situation.gate, situation.speeds.get("running")
    caps = [each.restrictions.run_minutes * 60 for each in gate.injuries if "run" in each.restrictions.capped]

    def forbidden(target: WeekTarget) -> bool:
        longest_s = target.longest.completed(speed).duration_s or 0
        over_cap = family(target.sport) == "running" and any(longest_s > cap for cap in caps)
        return over_cap or bool(refused(gate.sport(target.sport)))

    return [each for each in program.targets if program.start_of(each.week + 1) > situation.today and forbidden(each)]


def _dates(program: Program, situation: Situation) -> Iterator[Finding]:
    today = situation.today
    if program.end < today:
        message = f"It ended on {program.end}, and today is {today}."
        yield Finding(level="refuse", code="in_the_past", item="program", message=message, fix="Check start_date.")
    if (ahead := (program.start - today).days) > rules.PROGRAM_START_WITHIN_DAYS:
        message = f"It starts in {ahead} days; the most is {rules.PROGRAM_START_WITHIN_DAYS}."
        fix = "Check start_date, or save it nearer the time."
        yield Finding(level="refuse", code="too_far_ahead", item="program", message=message, fix=fix)


def _claim(claimed_s: float | None, sport: Sport, situation: Situation) -> Iterator[Finding]:
    known_s = largest(Ledger(sport, situation).done_before(situation.today + _DAY)).duration_s
    if claimed_s and known_s and abs(claimed_s / known_s - 1) > rules.CLAIM_TOLERANCE:
        message = f"It assumes a longest of {in_minutes(claimed_s)}; 30 days of {sport} show {in_minutes(known_s)}."
        fix = "Build it on the recorded figure, or log workouts that are missing."
        yield Finding(level="refuse", code="wrong_capacity", item="program", message=message, fix=fix)
    elif claimed_s and not known_s:
        message = f"No {sport} is recorded in 30 days, so the claimed {in_minutes(claimed_s)} counts for nothing."
        yield Finding(level="note", code="wrong_capacity", item="program", message=message)


@value
class _Week:
    number: int
    volume: Size
    longest: Size
    explained: bool = False


class _Sport:
    def __init__(self, sport: Sport, program: Program, situation: Situation) -> None:
        self.sport, self.program, self.situation = sport, program, situation
        self.ledger = Ledger(sport, situation)
        self.yardstick = Yardstick(sport=sport, limits=situation.settings.limits, units=situation.units)
        first = program.week_on(situation.today) or 1
        self.weeks = [self._week(number) for number in range(first, program.weeks + 1)]
        self.begins = min(program.start_of(first), situation.today + _DAY)

    def findings(self) -> list[Finding]:
        found = list(self._too_timid(self.weeks[0]))
        volumes = self.ledger.weeks_before(self.begins)
        longests = [largest(self.ledger.done_before(self.situation.today + _DAY))] * WEEKS
        for week in self.weeks:
            start = self.program.start_of(week.number)
            race = self.situation.season.excuses(self.sport, start, start + 6 * _DAY, week.longest)
            found += self._growth(week, largest(volumes[-WEEKS:]), largest(longests[-WEEKS:]), race)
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
        length = self.yardstick.length(week.longest, None if reference == Size() else reference, item)
        if length and longest_s <= NEW_RUN_REFUSE_S and not self.ledger.done:
            length = replace(length, level="warn")
        for finding in filter(None, [length, *self._very_long(longest_s, item)]):
            yield only_a_warning(finding, "It is a registered race.") if race else finding
        training_s = (week.volume.duration_s or 0) - (longest_s if race else 0)
        yield from filter(None, [self.yardstick.week(training_s, highest.duration_s, item)])

    def _very_long(self, seconds: float, item: str) -> Iterator[Finding]:
        if self.sport == "running" and seconds > rules.LONG_RUN_WARN_S:
            yield Finding(
                level="refuse" if seconds > rules.LONG_RUN_REFUSE_S else "warn",
                code="very_long_run",
                item=item,
                message=f"The longest run takes about {in_minutes(seconds)}.",
                fix=f"Up to {in_minutes(rules.LONG_RUN_WARN_S)} draws no warning.",
            )

    def _too_timid(self, first: _Week) -> Iterator[Finding]:
        situation, start = self.situation, self.program.start
        light = situation.season.is_light(start, start + 6 * _DAY, situation.settings.templates)
        if (
            first.number > 1
            or first.explained
            or light
            or situation.gate.injuries
            or self.sport not in ENDURANCE_SPORTS
        ):
            return
        # The second longest, so that one race or big day out does not set the bar.
        lengths = sorted(each.duration_s or 0 for each in self.ledger.done_before(situation.today + _DAY))
        usual = {
            "longest workout": (first.longest.duration_s, lengths[-2:][0] if lengths else None),
            "volume": (first.volume.duration_s, usual_week(self.ledger, self.begins, situation).duration_s),
        }
        for what, (planned_s, usual_s) in usual.items():
            if planned_s and usual_s and planned_s < usual_s * rules.FIRST_WEEK_SHARE:
                yield Finding(
                    level="refuse",
                    code="below_capacity",
                    item=f"week 1 {self.sport}",
                    message=f"Its {what} is {in_minutes(planned_s)}, against a usual {in_minutes(usual_s)}.",
                    fix="Start from what the athlete does, or give the week a reason: taper, injury, travel, recovery.",
                )

    def _no_easier_week(self) -> Iterator[Finding]:
        stretch: list[_Week] = []
        for week in self.weeks:
            stretch = [] if _is_easier(week, stretch) else [*stretch, week]
            if len(stretch) == rules.EASIER_WEEK_EVERY and self.sport in ENDURANCE_SPORTS:
                yield Finding(
                    level="warn",
                    code="no_easier_week",
                    item=f"week {week.number} {self.sport}",
                    message=f"Weeks {stretch[0].number} to {week.number} hold no easier week.",
                    fix=f"Make one at most {rules.EASIER_SHARE:.0%} of the week before it.",
                )


def _is_easier(week: _Week, before: Sequence[_Week]) -> bool:
    seconds = week.volume.duration_s or 0
    return not seconds or (bool(before) and seconds <= (before[-1].volume.duration_s or 0) * rules.EASIER_SHARE)
