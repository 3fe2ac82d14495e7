"""How much of each sport a week should hold, from the athlete's own four weeks."""

from collections.abc import Sequence
from datetime import date, timedelta
from itertools import pairwise

from app.training.calendar import DAY
from app.training.findings import refused
from app.training.injuries.habits import LONG_BREAK_DAYS
from app.training.injuries.returns import ReturnLimits, strictest
from app.training.injuries.work import EFFORTS
from app.training.load.series import RATIO_STEADY
from app.training.planned import Intensity, PlannedWorkout, Size, total
from app.training.plans import rules
from app.training.plans.growth import SizeLimits
from app.training.plans.situation import Situation
from app.training.plans.sport_log import SportLog
from app.training.sports import Sport, family
from app.training.values import value


@value
class Volume:
    """The least and the most that the week should hold, as shares of the usual."""

    low: float
    high: float
    why: str


@value
class Allowance:
    sport: Sport
    usual: Size
    done: Size  # in the week itself
    reference: Size | None
    longest_warn_over: Size  # draws no warning
    longest_allowed: Size | None
    week_warn_over_s: float | None
    week_allowed_s: float | None
    ruled_out: bool  # by an injury
    effort_up_to: Intensity | None  # None: any
    week_cap_s: float | None  # what an injury's cap or a return leaves room for

    def longest_min(self, speed: float | None) -> int | None:
        """The longest workout that draws no warning, in whole minutes."""
        seconds = _least(self.longest_warn_over.completed(speed).duration_s, self.week_warn_over_s)
        if seconds == rules.NEW_SPORT_WARN_S and self.reference is None:
            return rules.NEW_SPORT_START_S // 60
        return None if seconds is None else int(seconds // 60)

    def target(self, share: float) -> Size:
        wanted = self.usual.scaled(share)
        if self.week_cap_s and wanted.duration_s and wanted.duration_s > self.week_cap_s:
            return wanted.scaled(self.week_cap_s / wanted.duration_s)
        return wanted


def volume(start: date, ratio: float | None, situation: Situation) -> Volume:
    """`ratio` is acute to chronic load. A low one is ignored: a week off is no cue to push."""
    if situation.gate.stopped:
        return _fixed(0, "No training until a doctor has cleared it.")
    phase = situation.season.phase_on(start + timedelta(days=3), situation.settings.templates)
    returning = _is_returning(start, situation)
    if phase == "taper" and (returning or situation.gate.injuries):
        return _fixed(rules.VOLUME_TAPER, "Taper: cut the volume, and keep within any effort_up_to.")
    if phase == "taper":
        return _fixed(rules.VOLUME_TAPER, "Taper: cut the volume, and keep the intensity and the number of workouts.")
    if phase == "recovery":
        return _fixed(rules.VOLUME_RECOVERY, "Recovery: short and easy.")
    if ratio and round(ratio, 2) > RATIO_STEADY:
        return _fixed(rules.VOLUME_RISING_RATIO, f"The last 7 days were {ratio:.2f} times the month's mean load.")
    if situation.gate.injuries:
        return _fixed(1, "No increase while an injury is open.")
    if returning:
        return _fixed(1, "No increase during a staged return.")
    if situation.readiness and situation.readiness.verdict in ("ease", "rest"):
        return _fixed(1, "No increase until the athlete is rested.")
    if not situation.readiness or situation.readiness.verdict == "unknown":
        return _fixed(1, "Readiness is unknown. A check_in that finds the athlete rested allows up to 10% more.")
    return Volume(low=1, high=rules.VOLUME_BUILD, why="Uninjured and rested, so there is room to build.")


def _is_returning(start: date, situation: Situation) -> bool:
    """A break lasts until its sport is done again, so one that was given up must not hold back the others."""
    under_way = (each for each in situation.gate.returns if each.stage_on(max(start, situation.today)))
    return any(each.sport is None or each.sport in _sports_of(start, situation) for each in under_way)


def _sports_of(start: date, situation: Situation) -> list[Sport]:
    """Those that the athlete does or is entered in."""
    recent = [family(each.sport) for each in situation.done if each.day >= start - timedelta(weeks=4)]
    race_sports = situation.season.sports_entered(situation.today)
    return [each for each in dict.fromkeys([*recent, *race_sports]) if each not in rules.GENTLE_SPORTS]


def allowances(start: date, to_do: Sequence[PlannedWorkout], situation: Situation) -> list[Allowance]:
    """`to_do` holds no refused workout."""
    return [_allowance(sport, start, to_do, situation) for sport in _sports_of(start, situation)]


def _allowance(sport: Sport, start: date, to_do: Sequence[PlannedWorkout], situation: Situation) -> Allowance:
    log, size_limits = SportLog(sport, situation), SizeLimits(sport, situation)
    for each in to_do:
        size = each.sizes(situation.speeds).get(sport)
        if size and each.day < start and not situation.season.race_on(each.day):
            log.planned[each.day].append(size)
    reference = log.reference(start + timedelta(days=6))
    longest_warn_over, longest_allowed = size_limits.for_workout(reference)
    cap_s, back = _run_cap_s(situation) if sport == "running" else None, _return_limits(sport, start, situation)
    back_s = back.minutes * 60 if back and back.minutes else None
    back_refused_s = back.refused_over_minutes * 60 if back and back.refused_over_minutes else None
    speed = situation.speeds.get(sport)
    longest_warn_over = _capped(longest_warn_over, _least(cap_s, back_s), speed) or longest_warn_over
    longest_allowed = _capped(longest_allowed, _least(cap_s, back_refused_s), speed)
    days_back = rules.CAPPED_RUNS_A_WEEK if back and back.stage == 1 else rules.RETURNING_DAYS_A_WEEK
    week_warn_over_s, week_allowed_s = size_limits.for_week(log.highest_week_s(start))
    return Allowance(
        sport=sport,
        usual=usual_week(log, min(start, situation.today + DAY), situation),
        done=total(size for day, sizes in log.done.items() if 0 <= (day - start).days < 7 for size in sizes),
        reference=reference,
        longest_warn_over=longest_warn_over,
        longest_allowed=longest_allowed,
        week_warn_over_s=week_warn_over_s,
        week_allowed_s=week_allowed_s,
        ruled_out=any(each.code == "injury_restriction" for each in situation.gate.sport(sport)),
        effort_up_to=None if sport == "strength" else _hardest(sport, back, situation),
        week_cap_s=_least(cap_s and cap_s * rules.CAPPED_RUNS_A_WEEK, back_s and back_s * days_back),
    )


def _run_cap_s(situation: Situation) -> float | None:
    limits = [each.restrictions for each in situation.gate.injuries]
    return min((each.run_minutes * 60 for each in limits if each.caps_running), default=None)


def _return_limits(sport: Sport, start: date, situation: Situation) -> ReturnLimits | None:
    """Those of the week's strictest day, so that what is advised passes on any of them."""
    days = (day for offset in range(7) if (day := start + offset * DAY) >= situation.today)
    return strictest(filter(None, (situation.gate.return_limits(sport, day) for day in days)))


def _hardest(sport: Sport, back: ReturnLimits | None, situation: Situation) -> Intensity | None:
    within = EFFORTS[: EFFORTS.index(back.effort) + 1] if back else EFFORTS
    hardest = next((each for each in reversed(within) if not refused(situation.gate.sport(sport, each))), None)
    return None if hardest == EFFORTS[-1] else hardest


def _capped(size: Size | None, cap_s: float | None, speed: float | None) -> Size | None:
    seconds = size.completed(speed).duration_s if size else None
    return Size(duration_s=cap_s) if cap_s and not (seconds and seconds < cap_s) else size


def _least(*limits: float | None) -> float | None:
    return min(filter(None, limits), default=None)


def usual_week(log: SportLog, before: date, situation: Situation) -> Size:
    """The mean of four weeks. Those before the athlete began, or began again, say nothing of their habit."""
    if not (days := [each.day for each in situation.done if each.day < before]):
        return Size()
    began = max((day for last, day in pairwise(days) if (day - last).days > LONG_BREAK_DAYS), default=days[0])
    weeks = log.weeks_before(before)[-1 - (before - began - DAY).days // 7 :]
    return total(weeks).scaled(1 / len(weeks))


def _fixed(share: float, why: str) -> Volume:
    return Volume(low=share, high=share, why=why)
