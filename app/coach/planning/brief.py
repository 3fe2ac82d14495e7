"""The week's brief: all that the chat needs before it drafts a week."""

from datetime import date, timedelta

from app.coach.arguments import WEEKDAYS, Arguments, Day
from app.coach.followup.stored import restricted_lately
from app.coach.injuries.views import open_injuries
from app.coach.person import Person
from app.coach.planning import season_views
from app.coach.planning.settings import commitment_shown, target_shown
from app.coach.planning.situation import Outlook, outlook
from app.coach.planning.workout_entry import size_shown
from app.errors import BadInput
from app.training.injuries.injury import Restrictions
from app.training.load import intensity
from app.training.load.series import CHRONIC_DAYS
from app.training.plans import rules, targets
from app.training.plans.brief import Allowance, Volume, allowances, volume
from app.training.plans.planned import Size
from app.training.plans.situation import Situation
from app.training.plans.targets import WeeklyTarget
from app.training.sports import family
from app.training.values import Json

_WEEK = timedelta(days=6)
_START_GENTLY = (
    "No recent training gives a volume to build on. Ask what they do now, and log or sync it; "
    "or start with two or three workouts of under 30 min."
)


class BriefQuery(Arguments):
    start_date: Day | None = None


async def get_week_brief(person: Person, query: BriefQuery) -> Json:
    now = await outlook(person)
    situation, settings = now.situation, now.situation.settings
    start = _start(query.start_date, situation)
    standing = now.load.standing
    shares = volume(start, standing.ratio.rolling if standing and standing.ratio else None, situation)
    passing = [each for each in now.review.to_do if each.id not in now.review.refused]
    allowed = allowances(start, passing, situation)
    sports = [_sport(each, shares, situation) for each in allowed]
    endurance = any(each["sport"] in rules.ENDURANCE_SPORTS for each in sports)
    days = [start + timedelta(days=offset) for offset in range(7)]
    restricted = await restricted_lately(person.store, situation)
    lifted = any(each.workout.lifts for each in now.load.last(CHRONIC_DAYS))  # sets often come without a duration
    sidelined = any(each.ruled_out and each.usual.duration_s for each in allowed)
    return {
        "units": situation.units,
        "today": situation.today,
        "start_date": start,
        "end_date": days[-1],
        "days": [_day(each, now) for each in days if each >= situation.today],
        "restrictions": await open_injuries(person.store) or None,
        "readiness_today": situation.readiness.verdict if situation.readiness and situation.today in days else None,
        **season_views.week_in_season(max(days[3], situation.today), situation),
        "volume": shares.why if sports else None,
        "sports": sports or None,
        "intensity_split": _split(now) if endurance else None,
        "weekly_targets": [_target(each, start, now, restricted) for each in settings.targets] or None,
        "long_day": None if settings.long_weekday is None else WEEKDAYS[settings.long_weekday],
        "preferences": settings.preferences,
        "goal_balance": settings.goal_balance,
        "note": None if lifted or sidelined or any(each.get("target") for each in sports) else _START_GENTLY,
    }


def _start(asked: date | None, situation: Situation) -> date:
    """On a week's last day, the week to plan is the next."""
    start = situation.calendar.week_start(asked or situation.today + timedelta(days=1))
    if start + _WEEK < situation.today or (start - situation.today).days > rules.HORIZON_DAYS:
        raise BadInput(f"A brief is for a week from today ({situation.today}) to {rules.HORIZON_DAYS} days ahead.")
    return start


def _day(day: date, now: Outlook) -> Json:
    situation = now.situation
    race = situation.season.race_on(day)
    return {
        "date": day,
        "weekday": WEEKDAYS[day.weekday()],
        "free": situation.settings.is_free(day) and not race,
        "blocked": situation.settings.is_blocked(day) or None,
        "commitments": [commitment_shown(each) | {"day": None} for each in situation.settings.commitments_on(day)]
        or None,
        "travel": next((trip.zone for trip in situation.calendar.trips if trip.start <= day <= trip.end), None),
        "race": race and race.name,
        "planned": [each.sport for each in now.ahead if each.day == day] or None,
    }


def _sport(allowance: Allowance, shares: Volume, situation: Situation) -> Json:
    if allowance.ruled_out:
        return {"sport": allowance.sport, "ruled_out": "by an injury"}
    units, quiet_s, allowed_s = situation.units, allowance.week_quiet_s, allowance.week_allowed_s
    measured = any(each.distance_m for each in situation.done if family(each.sport) == allowance.sport)

    def known(size: Size | None) -> Json | None:
        """Without a distance that rests on an assumed speed alone."""
        return size_shown(size if measured or size is None else Size(duration_s=size.duration_s), units)

    low, high = (known(allowance.target(share)) for share in (shares.low, shares.high))
    return {
        "sport": allowance.sport,
        "usual_week": known(allowance.usual),
        "target": low,
        "target_up_to": high if high != low else None,
        "longest_recent": known(allowance.reference),
        "longest_warns_over": size_shown(allowance.longest_quiet, units),
        "longest_refused_over": size_shown(allowance.longest_allowed, units),
        "week_warns_over_min": quiet_s and round(quiet_s / 60),
        "week_refused_over_min": allowed_s and round(allowed_s / 60),
    }


def _split(now: Outlook) -> Json:
    split = now.load.split
    return {
        "target_pct": {band: round(share * 100) for band, share in intensity.TARGET.items()},
        "last_28_days_pct": split and {band: round(getattr(split, band) * 100) for band in intensity.TARGET},
    }


def _target(target: WeeklyTarget, start: date, now: Outlook, restricted: list[Restrictions]) -> Json:
    situation = now.situation
    done = targets.done_in_week(situation.done, start)
    planned = targets.planned_in_week(now.review.to_do, start, situation.speeds)
    reached = targets.progress(target, [*done, *planned])
    return {
        "target": target_shown(target, situation.units),
        "done_and_planned": {"count": reached.count, **(size_shown(reached.size, situation.units) or {})},
        "state": reached.state,
        "standing_miss": targets.is_standing_miss(
            target, situation.done, situation.calendar.week_start(situation.today), restricted
        )
        or None,
    }
