"""How much of each sport a week should hold, from the athlete's own four weeks."""

from collections.abc import Sequence
from datetime import date, timedelta

from app.training.load.series import RATIO_STEADY
from app.training.plans import rules
from app.training.plans.growth import Yardstick
from app.training.plans.ledger import Ledger
from app.training.plans.planned import PlannedWorkout, Size, total
from app.training.plans.situation import Situation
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
    reference: Size | None
    longest_quiet: Size  # draws no warning
    longest_allowed: Size | None
    week_quiet_s: float | None
    week_allowed_s: float | None
    ruled_out: bool  # by an injury
    week_cap_s: float | None  # what an injury's cap leaves room for

    def target(self, share: float) -> Size:
        wanted = self.usual.scaled(share)
        if self.week_cap_s and wanted.duration_s and wanted.duration_s > self.week_cap_s:
            return wanted.scaled(self.week_cap_s / wanted.duration_s)
        return wanted


def volume(start: date, ratio: float | None, situation: Situation) -> Volume:
    """A low ratio plays no part: a week off is no cue to push."""
    phase = situation.season.phase_on(start + timedelta(days=3), situation.settings.templates)
    if phase == "taper":
        return _only(rules.VOLUME_TAPER, "Taper: cut the volume, and keep the intensity and the number of workouts.")
    if phase == "recovery":
        return _only(rules.VOLUME_RECOVERY, "Recovery: short and easy.")
    if ratio and round(ratio, 2) > RATIO_STEADY:
        return _only(rules.VOLUME_RISING_RATIO, f"The last 7 days were {ratio:.2f} times the month's mean load.")
    if situation.gate.injuries:
        return _only(1, "No increase while an injury is open.")
    if situation.readiness and situation.readiness.verdict in ("ease", "rest"):
        return _only(1, "No increase until the athlete is rested.")
    if not situation.readiness or situation.readiness.verdict == "unknown":
        return _only(1, "Readiness is unknown. A check_in that finds the athlete rested allows up to 10% more.")
    return Volume(low=1, high=rules.VOLUME_BUILD, why="Uninjured and rested, so there is room to build.")


def allowances(start: date, to_do: Sequence[PlannedWorkout], situation: Situation) -> list[Allowance]:
    """For each sport that the athlete does or is entered in. `to_do` holds no refused workout."""
    recent = [family(each.sport) for each in situation.done if each.day >= start - timedelta(weeks=4)]
    entered = situation.season.sports_entered(situation.today)
    sports = [each for each in dict.fromkeys([*recent, *entered]) if each not in rules.GENTLE_SPORTS]
    return [_allowance(sport, start, to_do, situation) for sport in sports]


def _allowance(sport: Sport, start: date, to_do: Sequence[PlannedWorkout], situation: Situation) -> Allowance:
    ledger = Ledger(sport, situation)
    for each in to_do:
        size = each.sizes(situation.speeds).get(sport)
        if size and each.day < start and not situation.season.race_on(each.day):
            ledger.planned[each.day].append(size)
    yardstick = Yardstick(sport=sport, limits=situation.settings.limits, units=situation.units)
    reference = ledger.reference(start + timedelta(days=6))
    longest_quiet, longest_allowed = yardstick.most(reference)
    if cap_s := _run_cap_s(situation) if sport == "running" else None:
        longest_quiet = _within(longest_quiet, cap_s, situation.speeds[sport])
        longest_allowed = longest_allowed and _within(longest_allowed, cap_s, situation.speeds[sport])
    week_quiet_s, week_allowed_s = yardstick.most_in_week(ledger.highest_week_s(start))
    return Allowance(
        sport=sport,
        usual=usual_week(ledger, min(start, situation.today + timedelta(days=1)), situation),
        reference=reference,
        longest_quiet=longest_quiet,
        longest_allowed=longest_allowed,
        week_quiet_s=week_quiet_s,
        week_allowed_s=week_allowed_s,
        ruled_out=any(each.code == "injury_restriction" for each in situation.gate.sport(sport)),
        week_cap_s=cap_s and cap_s * rules.CAPPED_RUNS_A_WEEK,
    )


def _run_cap_s(situation: Situation) -> float | None:
    limits = [each.restrictions for each in situation.gate.injuries]
    return min((each.run_minutes * 60 for each in limits if each.caps_running), default=None)


def _within(size: Size, cap_s: float, speed: float) -> Size:
    return size if (size.completed(speed).duration_s or 0) < cap_s else Size(duration_s=cap_s)


def usual_week(ledger: Ledger, before: date, situation: Situation) -> Size:
    """The mean of four weeks. Those before the athlete's first recorded workout are unknown, not rest."""
    if not situation.done or situation.done[0].day >= before:
        return Size()
    weeks = ledger.weeks_before(before)[-1 - (before - situation.done[0].day - timedelta(days=1)).days // 7 :]
    return total(weeks).scaled(1 / len(weeks))


def _only(share: float, why: str) -> Volume:
    return Volume(low=share, high=share, why=why)
