"""Whether one workout or one week is too big a step. Plans and programs are held to the same table."""

from dataclasses import replace

from app.training.findings import Finding, refusal, warning
from app.training.planned import Size
from app.training.plans import rules
from app.training.plans.situation import Situation
from app.training.sports import Sport
from app.training.units import rounded

_ROUNDING = 1.001  # exactly 110% is within the limit, whatever the floats say
_OTHER_WAYS = "If it is a race, register it with save_race. Otherwise only the athlete can approve an exception."


class SizeLimits:
    def __init__(self, sport: Sport, situation: Situation) -> None:
        self.sport, self.limits, self.units = sport, situation.settings.limits, situation.units
        self.least_week_s = rules.FIRST_MONTH_WEEK_S if situation.in_first_month else rules.NEW_SPORT_WARN_S

    def for_workout(self, reference: Size | None) -> tuple[Size, Size | None]:
        """The longest workout that draws no warning, and the longest that is not refused."""
        if self.sport != "running":
            longest = reference and reference.duration_s
            unproven = rules.NEW_SPORT_WARN_S if reference is None else None
            return Size(duration_s=_at_least_a_start(longest * rules.OTHER_SPORT_WARN) if longest else unproven), None
        if not (metres := reference and reference.distance_m):
            return Size(duration_s=rules.NEW_SPORT_WARN_S), Size(duration_s=rules.NEW_RUN_REFUSE_S)
        refuse_over = max(metres * self.limits.run_refuse_pct / 100, metres + rules.RUN_REFUSE_BEYOND_M)
        return Size(distance_m=metres * self.limits.run_warn_pct / 100), Size(distance_m=refuse_over)

    def for_week(self, highest_s: float | None) -> tuple[float | None, float | None]:
        """The same for a week's time."""
        if not highest_s and self.sport != "running":
            return None, None
        base = highest_s or rules.STARTER_WEEK_S
        refuse_over = max(base * self.limits.week_refuse_pct / 100, base + rules.WEEK_REFUSE_BEYOND_S)
        warn_over = max(base * self.limits.week_warn_pct / 100, self.least_week_s)
        return warn_over, refuse_over if self.sport == "running" else None

    def check_workout(self, size: Size, reference: Size | None, item: str) -> Finding | None:
        if reference is None:
            return self._without_history(size, item)
        warn_over, refuse_over = self.for_workout(reference)
        if refuse_over and refuse_over.distance_m and reference.distance_m and size.distance_m:
            if not _over(size.distance_m, warn_over.distance_m):
                return None
            message = (
                f"{self._distance(size.distance_m)} is {size.distance_m / reference.distance_m:.0%} of the longest run "
                f"of the 30 days before it ({self._distance(reference.distance_m)})."
            )
            fix = f"Up to {self._distance(warn_over.distance_m)} draws no warning."
            if _over(size.distance_m, refuse_over.distance_m):
                fix = f"Shorten it to {self._distance(refuse_over.distance_m)} at most. {fix} {_OTHER_WAYS}"
                return refusal("run_too_long", item, message, fix)
            return warning("run_too_long", item, message, fix)
        if not (size.duration_s and reference.duration_s and _over(size.duration_s, warn_over.duration_s)):
            return None
        message = (
            f"{in_minutes(size.duration_s)} is {size.duration_s / reference.duration_s:.0%} of the longest "
            f"{self.sport} of the 30 days before it ({in_minutes(reference.duration_s)})."
        )
        fix = f"Up to {in_minutes(warn_over.duration_s)} draws no warning."
        return warning("workout_too_long", item, message, fix)

    def check_week(self, seconds: float, highest_s: float | None, item: str) -> Finding | None:
        warn_over, refuse_over = self.for_week(highest_s)
        if not _over(seconds, warn_over):
            return None
        against = (
            f"is {seconds / highest_s:.0%} of the highest of the four weeks before ({in_minutes(highest_s)})"
            if highest_s
            else "follows four weeks with none recorded"
        )
        message = f"{in_minutes(seconds)} of {self.sport} {against}."
        fix = f"Up to {in_minutes(warn_over)} draws no warning."
        if _over(seconds, refuse_over):
            fix = f"Cut the week to {in_minutes(refuse_over)} at most, or log runs that are missing. {fix}"
            return refusal("week_too_big", item, message, fix)
        return warning("week_too_big", item, message, fix)

    def _without_history(self, size: Size, item: str) -> Finding | None:
        if (size.duration_s or 0) < rules.NEW_SPORT_WARN_S:
            return None
        message = f"No {self.sport} is recorded in the 30 days before, and this is {in_minutes(size.duration_s)}."
        fix = "Start gently, or log or sync recent workouts that are missing."
        if self.sport == "running" and _over(size.duration_s or 0, rules.NEW_RUN_REFUSE_S):
            fix = f"Keep it to {in_minutes(rules.NEW_RUN_REFUSE_S)}, or log or sync recent runs. {_OTHER_WAYS}"
            return refusal("no_recent_history", item, message, fix)
        return warning("no_recent_history", item, message, fix)

    def _distance(self, metres: float | None) -> str:
        return f"{rounded(self.units.show_distance(metres))} {self.units.distance}"


def as_warning(finding: Finding, why: str) -> Finding:
    return replace(finding, level="warn", message=f"{finding.message} {why}", fix=None)


def in_minutes(seconds: float | None) -> str:
    return f"{(seconds or 0) / 60:.0f} min"


def _at_least_a_start(seconds: float) -> float:
    """Three minutes on a rower to warm up must not allow less than never having rowed."""
    return max(seconds, rules.NEW_SPORT_WARN_S)


def _over(amount: float, limit: float | None) -> bool:
    return limit is not None and amount > limit * _ROUNDING
