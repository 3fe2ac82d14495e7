"""The snapshot: where things stand now."""

from datetime import datetime, timedelta
from typing import Annotated

from pydantic import Field

from app.coach.athlete_views import athlete_shown
from app.coach.endurance import load_views
from app.coach.followup import decisions
from app.coach.followup.audit import Audit, audit_plan
from app.coach.injuries.conflicts import find_conflicts
from app.coach.injuries.return_views import returning_shown
from app.coach.injuries.views import open_injuries
from app.coach.planning.season_views import position_shown
from app.coach.planning.situation import Outlook, stored_outlook
from app.coach.proposals.automatic import propose_due
from app.coach.proposals.proposing import pending_shown
from app.coach.recovery import recovery_views
from app.coach.recovery.diary import add_notices
from app.coach.snapshot import days
from app.coach.snapshot.brief import daily_brief, part_of_day
from app.coach.snapshot.cautions import latest_suspects, readiness_to_show
from app.coach.snapshot.sections import SectionName, build_sections
from app.coach.snapshot.shortening import shortened
from app.coach.sources import how_to_add_workouts, upload_note
from app.coach.workouts.workout_views import SUSPECT_FIX
from app.engine.arguments import WEEKDAYS, Arguments
from app.engine.connections import CONNECTIONS
from app.engine.feeds import Topic
from app.engine.person import Person
from app.engine.results import plain
from app.engine.sync import refresh, sync_now
from app.records.lifting_program import replay_of
from app.training.followup import rules
from app.training.values import Json

_URGENT: tuple[Topic, ...] = ("workouts", "recovery", "gyms", "injuries")
_SLOW: tuple[Topic, ...] = ("fitness", "body")  # waiting for these would cost a third round trip
_LOAD_FIGURES = ("fitness", "fatigue", "form", "form_band", "provisional", "acute_chronic", "points_7_days")


class SnapshotQuery(Arguments):
    sections: Annotated[tuple[SectionName, ...], Field(max_length=20)] = ()
    refresh: bool = False


async def get_coaching_snapshot(person: Person, query: SnapshotQuery) -> Json:
    if query.refresh:
        connections = await person.store.read(CONNECTIONS)
        live = [source for source, each in connections.items() if each.state == "connected"]
        await sync_now(person, live, full=False)
    await refresh_for_today(person, *(_SLOW if query.sections else ()))
    outlook = await stored_outlook(person.store, person.now())
    await propose_due(person, outlook)
    audit = await audit_plan(person, outlook)
    core = shortened(plain(await _core(person, audit)), outlook, person.notices)
    return core | {"sections": await build_sections(query.sections, person, audit) or None}


async def refresh_for_today(person: Person, *more: Topic) -> None:
    await refresh(person, *_URGENT, *more, afterwards=_SLOW)
    await add_notices(person)


async def _core(person: Person, audit: Audit) -> Json:
    outlook, situation = audit.outlook, audit.outlook.situation
    local = situation.calendar.local(person.now())
    sources = await days.freshness(person)
    week = await days.last_week(person, audit, watched=bool(sources))
    anomalies = audit.unresolved(situation.today - timedelta(days=rules.RAISED_DAYS - 1))
    proposals = await pending_shown(person)
    readiness = readiness_to_show(outlook)
    return {
        "units": situation.units,
        "now": _clock(local, outlook),
        "brief": daily_brief(audit, local, week, anomalies),
        "athlete": athlete_shown(outlook.load.profile),
        "injuries": await open_injuries(person.store) or None,
        "returning": returning_shown(situation.gate, situation.today),
        **await find_conflicts(person.store, situation.gate),
        "readiness": readiness and recovery_views.verdict(readiness),
        "last_7_days": week if outlook.load.scored else None,
        "plan": days.plan(audit),
        "findings": _findings(outlook) or None,
        "load": _load(outlook),
        "sports": _sports(outlook) or None,
        "season": _season(outlook, proposals) | await _next_program_day(person, outlook) or None,
        "anomalies": anomalies or None,
        "suspect_workouts": _suspect_workouts(outlook),
        "proposals": proposals or None,
        "decisions_due": await _decisions_due(person, outlook) or None,
        "onboarding": await _onboarding_steps(person, outlook, sources) or None,
        "profile_gaps": _profile_gaps(outlook) or None,
        "sources": sources or None,
        "uploads": await upload_note(person, situation.done),
    }


async def _onboarding_steps(person: Person, outlook: Outlook, sources: Json) -> list[str]:
    """For someone with no workout on record: the steps that are left, in order."""
    if outlook.load.scored or "damaged" in person.notices:
        return []
    profile, situation = outlook.load.profile, outlook.situation
    left = {
        "Ask where they live and which units they use, then update_athlete.": not profile.timezone,
        f"Ask what they record their training with. They can {await how_to_add_workouts(person)}": not sources,
        "No workout is on record. Ask what they did in the last month, and log_workout it.": True,
        "Ask about their goals and experience, then update_athlete; save_race for a race.": not profile.goals,
        "Ask whether anything hurts. If so, assess_injury before any plan.": not situation.gate.injuries,
        "Then plan a first week: get_week_brief, update_weekly_plan.": not outlook.ahead,
    }
    return [step for step, to_do in left.items() if to_do]


def _profile_gaps(outlook: Outlook) -> list[str]:
    """Fields of `update_athlete` that are empty and would change an answer, given the sports that they do."""
    if not outlook.load.scored:
        return []
    profile, today = outlook.load.profile, outlook.situation.today
    recent = [each.workout for each in outlook.load.last(90) if each.workout.sport != "strength"]
    pulse, power = any(each.avg_hr for each in recent), any(each.avg_power and "cycl" in each.sport for each in recent)
    missing = {
        "timezone": not profile.timezone,
        "goals": not (profile.goals or outlook.position.next_race),
        "experience": not profile.experience,
        "sex": pulse and not profile.sex,
        "threshold_hr": pulse and not outlook.load.thresholds.on("threshold_hr", today),
        "threshold_pace": "running" in outlook.load.capacities and not outlook.load.thresholds.on("run_speed", today),
        "ftp": power and not outlook.load.thresholds.on("ftp", today),
    }
    return [name for name, is_missing in missing.items() if is_missing]


def _clock(local: datetime, outlook: Outlook) -> Json:
    return {
        "date": local.date(),
        "weekday": WEEKDAYS[local.weekday()],
        "time": local.time(),
        "timezone": outlook.situation.calendar.zone_on(local.date()).key,
        "part_of_day": part_of_day(local),
    }


def _season(outlook: Outlook, proposals: list[Json]) -> Json:
    """A race is put forward for a debrief only while its proposal waits, so that a no is taken for an answer."""
    waiting = any(each["automatic"] for each in proposals)
    shown = position_shown(outlook.position, outlook.situation.today)
    return dict(plain(shown if waiting else shown | {"to_debrief": None}))


async def _next_program_day(person: Person, outlook: Outlook) -> Json:
    replayed = await replay_of(person.store, outlook.situation.today)
    return {"next_day": replayed.standing.next_day} if replayed else {}


def _findings(outlook: Outlook) -> list[Json]:
    """Refusals, then hard leg work before a key run, then other warnings. What an injury blocks is in `conflicts`."""
    unblocked = (each.finding for each in outlook.review.concerns if not each.ids & outlook.review.blocked)
    found = dict.fromkeys(each for each in unblocked if each.level != "note")
    return list(plain(sorted(found, key=lambda each: (each.level != "refuse", each.code != "legs_before_key_run"))))


def _load(outlook: Outlook) -> Json | None:
    if not (figures := load_views.figures(outlook.load)):
        return None
    estimated = load_views.is_low_confidence(outlook.load.last(rules.FOLLOWED_DAYS))
    return {name: figures[name] for name in _LOAD_FIGURES} | {"confidence": "low" if estimated else None}


def _suspect_workouts(outlook: Outlook) -> Json | None:
    found = latest_suspects(outlook)
    rows = [{"id": each.id, "date": each.day, "sport": each.sport, "impossible": each.suspect} for each in found]
    return {"workouts": rows, "fix": SUSPECT_FIX} if rows else None


def _sports(outlook: Outlook) -> Json:
    """Those of the last 90 days, the most frequent first."""
    shown: Json = {}
    for sport, capacity in sorted(outlook.load.capacities.items(), key=lambda each: -each[1].per_week):
        figures = load_views.figures(outlook.load.of_sport(sport))
        known = load_views.capacity_shown(sport, capacity, outlook.situation.units)
        shown[sport] = {
            **{name: figures.get(name) for name in ("fitness", "points_7_days")},
            **{name: known[name] for name in ("longest_30_days", "workouts_a_week")},
            "latest": capacity.latest.day,
        }
    return shown


async def _decisions_due(person: Person, outlook: Outlook) -> list[Json]:
    today = outlook.situation.today
    return [
        decisions.shown(each, today)
        for each in (await decisions.all_decisions(person.store)).values()
        if each.status_on(today) == "needs_review" and (today - each.review_on).days <= rules.REVIEW_RAISED_DAYS
    ]
