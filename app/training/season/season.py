"""The athlete's races, phases and program, and where a day stands among them."""

from dataclasses import replace
from datetime import date, timedelta

from app.training.planned import Size
from app.training.season import rules
from app.training.season.programs import PhaseSpan, Program, drafted
from app.training.season.races import Race
from app.training.season.rules import RACE_SLACK, RACE_WARMUP_M, Phase
from app.training.season.templates import Edits
from app.training.sports import Sport, family
from app.training.values import value


@value
class SeasonPosition:
    """Where today stands in the season."""

    span: PhaseSpan | None  # the declared phase, else the drafted one
    declared: bool
    overdue_days: int | None  # since a declared phase should have ended, once that is a week
    suggested: Phase | None  # what the draft has for today, where that is another phase
    next_race: Race | None
    goal_race: Race | None  # the one that the phases lead to
    program_week: int | None
    to_debrief: tuple[Race, ...]


@value
class Season:
    races: tuple[Race, ...] = ()  # in order of date
    declared: tuple[PhaseSpan, ...] = ()  # the last one holds
    program: Program | None = None

    def upcoming(self, today: date) -> list[Race]:
        return [each for each in self.races if each.last_day >= today and each.result is None]

    def race_on(self, day: date) -> Race | None:
        return next((each for each in self.races if each.is_entered and each.day <= day <= each.last_day), None)

    def race_within(self, sport: Sport, start: date, end: date) -> Race | None:
        fitting = [r for r in self.races if r.is_entered and r.involves(sport) and r.day <= end and start <= r.last_day]
        return max(fitting, key=lambda each: each.distance_m or 0, default=None)

    def excuses(self, sport: Sport, start: date, end: date, size: Size) -> bool:
        """Whether a workout of this size is a registered race. Entering a 5 km does not excuse a marathon."""
        if not (race := self.race_within(sport, start, end)):
            return False
        # Time is no guide to a race's distance: a slow course would read as a longer one.
        if race.goal_s and size.duration_s and size.duration_s <= race.goal_s * RACE_SLACK:
            return True
        return not race.distance_m or (size.distance_m or 0) <= race.distance_m * RACE_SLACK + RACE_WARMUP_M

    def goals(self) -> list[Race]:
        """The races that phases are drafted for: the A races, and B races with no A race after them."""
        on = [each for each in self.races if each.is_entered]
        last_a = max((each.day for each in on if each.priority == "A"), default=date.min)
        return [each for each in on if each.priority == "A" or (each.priority == "B" and each.day > last_a)]

    def draft(self, edits: Edits) -> list[PhaseSpan]:
        return drafted(self.goals(), edits)

    def phase_on(self, day: date, edits: Edits) -> Phase | None:
        """What to plan that day for: the declared phase while it lasts, and after it the draft's."""
        spans = [*self.declared[-1:], *self.draft(edits)]
        return next((each.phase for each in spans if each.holds(day)), None)

    def is_light(self, start: date, end: date, edits: Edits) -> bool:
        """Whether these days have a reason to hold less than usual."""
        around = timedelta(days=rules.LIGHT_AROUND_RACE_DAYS)
        return (
            any(self.phase_on(day, edits) in ("taper", "recovery") for day in (start, end))
            or any(each.day - around <= end and start <= each.last_day + around for each in self.races)
            or any(each.reason for each in (self.program.targets_on(end) if self.program else ()))
        )

    def with_phase(self, phase: Phase, today: date, edits: Edits, end: date | None, reason: str | None) -> "Season":
        """Without an `end`, it lasts as long as the draft has it, or else its usual time."""
        ahead = (each.end for each in self.draft(edits) if each.phase == phase and each.end and each.end >= today)
        usual = today + timedelta(weeks=rules.USUAL_WEEKS[phase], days=-1) if phase in rules.USUAL_WEEKS else None
        drafted_end = next(ahead, None)
        near = drafted_end and usual and (phase == "base" or drafted_end <= usual + timedelta(days=rules.OVERDUE_DAYS))
        span = PhaseSpan(phase=phase, start=today, end=end or (drafted_end if near else usual), reason=reason)
        earlier = self.declared
        if earlier and earlier[-1].phase == phase:
            last, earlier = earlier[-1], earlier[:-1]
            lasting = last.end if last.holds(today) else span.end
            span = replace(last, end=end or lasting, reason=reason or last.reason)
        return replace(self, declared=(*earlier, span))

    def position(self, today: date, edits: Edits) -> SeasonPosition:
        own = self.declared[-1] if self.declared else None
        draft = next((each for each in self.draft(edits) if each.holds(today)), None)
        late = (today - own.end).days if own and own.end else 0
        upcoming = self.upcoming(today)
        return SeasonPosition(
            span=own or draft,
            declared=own is not None,
            overdue_days=late if late >= rules.OVERDUE_DAYS else None,
            suggested=draft.phase if own and draft and draft.phase != own.phase else None,
            next_race=next(iter(upcoming), None),
            goal_race=next((each for each in self.goals() if each in upcoming), next(iter(upcoming), None)),
            program_week=self.program.week_on(today) if self.program else None,
            to_debrief=tuple(each for each in self.races if _needs_debrief(each, today)),
        )

    def sports_entered(self, today: date) -> list[Sport]:
        return list(dict.fromkeys(family(each.sport) for each in self.upcoming(today)))


def _needs_debrief(race: Race, today: date) -> bool:
    """Until the athlete has said how it went."""
    since = (today - race.last_day).days
    over = since > 0 or race.result is not None
    told = race.result is not None and (race.result.notes is not None or not race.is_entered)
    return race.priority in ("A", "B") and over and since <= rules.DEBRIEF_WITHIN_DAYS and not told
