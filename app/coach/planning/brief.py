"""The week's brief: all that the chat needs before it drafts a week."""

from dataclasses import replace
from datetime import date, timedelta

from app.coach.athlete_views import athlete_shown
from app.coach.injuries.return_views import returning_shown, stages_on
from app.coach.injuries.views import open_injuries
from app.coach.planning import season_views
from app.coach.planning.settings import commitment_shown, target_shown
from app.coach.planning.situation import REST_OF_WEEK, Outlook, refreshed_outlook
from app.coach.sources import upload_note
from app.coach.wording import size_shown
from app.engine.arguments import WEEKDAYS, Arguments, Day
from app.engine.person import Person
from app.errors import BadInput
from app.records.lifting_program import replay_of
from app.records.memory import restricted_lately
from app.training.injuries.injury import Restrictions
from app.training.load import intensity
from app.training.load.series import CHRONIC_DAYS
from app.training.planned import Size
from app.training.plans import rules, targets
from app.training.plans.brief import Allowance, Volume, allowances, volume
from app.training.plans.situation import Situation
from app.training.programs.replay import Replay
from app.training.sports import family
from app.training.values import Json

_START_GENTLY = (
    "No recent training gives a volume to build on. Ask what they do now, and log or upload it; "
    "or start with two or three workouts of under 30 min. For someone new to training, get_guide has beginner."
)
_FIRST_MONTH = "This is a beginner's first month, so the targets rest on little. Plan from get_guide's beginner."


class BriefQuery(Arguments):
    start_date: Day | None = None


async def get_week_brief(person: Person, query: BriefQuery) -> Json:
    outlook = await refreshed_outlook(person)
    situation, settings = outlook.situation, outlook.situation.settings
    start = _start(query.start_date, situation)
    status = outlook.load.status
    shares = volume(start, status.ratio.rolling if status and status.ratio else None, situation)
    passing = [each for each in outlook.review.to_do if each.id not in outlook.review.refused]
    allowed = allowances(start, passing, situation)
    sports = [_sport(each, shares, situation) for each in allowed]
    endurance = any(each.sport in rules.ENDURANCE_SPORTS for each in allowed)
    days = [start + timedelta(days=offset) for offset in range(7)]
    restricted = await restricted_lately(person.store, situation)
    replayed = await replay_of(person.store, situation.today)
    # Sets often come without a duration.
    lifted = replayed is not None or any(each.workout.lifts for each in outlook.load.last(CHRONIC_DAYS))
    sidelined = situation.gate.stopped or any(each.ruled_out and each.usual.duration_s for each in allowed)
    return {
        "units": situation.units,
        "today": situation.today,
        "start_date": start,
        "end_date": days[-1],
        "days": [_day(each, outlook) for each in days if each >= situation.today],
        "athlete": athlete_shown(outlook.load.profile),
        "returning": returning_shown(situation.gate, max(start, situation.today)),
        "restrictions": await open_injuries(person.store) or None,
        "readiness_today": situation.readiness.verdict if situation.readiness and situation.today in days else None,
        **season_views.week_in_season(max(days[3], situation.today), situation, allowed),
        "volume": shares.why if sports else None,
        "sports": sports or None,
        "lifting_program": replayed and _lifting_program(replayed),
        "intensity_split": _split(outlook) if endurance else None,
        "weekly_targets": [_target_row(each, start, outlook, restricted) for each in settings.targets] or None,
        "long_day": None if settings.long_weekday is None else WEEKDAYS[settings.long_weekday],
        "preferences": settings.preferences,
        "goal_balance": settings.goal_balance,
        "uploads": await upload_note(person, situation.done),
        "note": None if sidelined else _note(situation, lifted or any(each.get("target") for each in sports)),
    }


def _note(situation: Situation, has_volume: bool) -> str | None:
    if not has_volume:
        return _START_GENTLY
    return _FIRST_MONTH if situation.in_first_month else None


def _start(asked: date | None, situation: Situation) -> date:
    """On a week's last day, the week to plan is the next."""
    start = situation.calendar.week_start(asked or situation.today + timedelta(days=1))
    if start + REST_OF_WEEK < situation.today or (start - situation.today).days > rules.HORIZON_DAYS:
        raise BadInput(f"A brief is for a week from today ({situation.today}) to {rules.HORIZON_DAYS} days ahead.")
    return start


def _day(day: date, outlook: Outlook) -> Json:
    situation, settings = outlook.situation, outlook.situation.settings
    race = situation.season.race_on(day)
    return {
        "date": day,
        "weekday": WEEKDAYS[day.weekday()],
        "free": settings.is_free(day) and not race and not situation.gate.rests_on(day),
        "return_stage": next((stage.number for _, stage in stages_on(situation.gate, day)), None),
        "blocked": settings.is_blocked(day) or None,
        "commitments": [commitment_shown(each) | {"day": None} for each in settings.commitments_on(day)] or None,
        "travel": next((trip.zone for trip in situation.calendar.trips if trip.start <= day <= trip.end), None),
        "race": race and race.name,
        "planned": [each.sport for each in outlook.ahead if each.day == day] or None,
    }


def _lifting_program(replayed: Replay) -> Json:
    return {
        "goal": replayed.program.goal,
        "days": [each.name for each in replayed.standing.days],
        "next_day": replayed.standing.next_day,
        "note": 'Plan each as a strength workout with program_day "next", in place of exercises.',
    }


def _sport(allowance: Allowance, shares: Volume, situation: Situation) -> Json:
    if allowance.ruled_out:
        return {"sport": allowance.sport, "ruled_out": "by an injury"}
    units, quiet_s, allowed_s = situation.units, allowance.week_warn_over_s, allowance.week_allowed_s
    measured = any(each.distance_m for each in situation.done if family(each.sport) == allowance.sport)

    def known(size: Size | None) -> Json | None:
        """Without a distance that rests on an assumed speed alone."""
        return size_shown(size if measured or size is None else replace(size, distance_m=None), units)

    low, high = (known(allowance.target(share)) for share in (shares.low, shares.high))
    return {
        "sport": allowance.sport,
        "usual_week": known(allowance.usual),
        "target": low,
        "target_up_to": high if high != low else None,
        "done": known(allowance.done),
        "effort_up_to": allowance.effort_up_to,
        "longest_recent": known(allowance.reference),
        "longest_warns_over": size_shown(allowance.longest_warn_over, units),
        "longest_refused_over": size_shown(allowance.longest_allowed, units),
        "week_warns_over_min": quiet_s and round(quiet_s / 60),
        "week_refused_over_min": allowed_s and round(allowed_s / 60),
    }


def _split(outlook: Outlook) -> Json:
    split = outlook.load.split
    return {
        "target_pct": {band: round(share * 100) for band, share in intensity.TARGET.items()},
        "last_28_days_pct": split and {band: round(getattr(split, band) * 100) for band in intensity.TARGET},
    }


def _target_row(target: targets.WeeklyTarget, start: date, outlook: Outlook, restricted: list[Restrictions]) -> Json:
    situation = outlook.situation
    done = targets.done_in_week(situation.done, start)
    planned = targets.planned_in_week(outlook.review.to_do, start, situation.speeds)
    reached, this_week = targets.progress(target, [*done, *planned]), situation.calendar.week_start(situation.today)
    return {
        "target": target_shown(target, situation.units),
        "done_and_planned": {"count": reached.count, **(size_shown(reached.size, situation.units) or {})},
        "state": reached.state,
        "standing_miss": targets.is_standing_miss(target, situation.done, this_week, restricted) or None,
    }
