"""The snapshot: where things stand now."""

from datetime import datetime, timedelta
from typing import Annotated

from pydantic import Field

from app.coach.arguments import WEEKDAYS, Arguments
from app.coach.endurance import load_views
from app.coach.followup import decisions
from app.coach.followup.audit import Audit, audit
from app.coach.followup.occasions import raise_due
from app.coach.injuries.conflicts import conflicts_under
from app.coach.injuries.views import open_injuries
from app.coach.person import Person
from app.coach.planning.season_views import place_shown
from app.coach.planning.situation import Outlook, stored_outlook
from app.coach.proposals.stored import pending_shown
from app.coach.readiness import recovery_views
from app.coach.readiness.recovery import own_up
from app.coach.results import plain
from app.coach.snapshot import days, onboarding
from app.coach.snapshot.brief import daily_brief, part_of_day
from app.coach.snapshot.sections import SectionName, chosen
from app.coach.snapshot.shortening import shortened
from app.coach.sources.connections import CONNECTIONS
from app.coach.sources.feeds import Topic
from app.coach.sources.sync import refresh, sync_now
from app.training.followup import rules
from app.training.values import Json

_URGENT: tuple[Topic, ...] = ("workouts", "recovery", "gyms", "injuries")
_SLOW: tuple[Topic, ...] = ("fitness", "body")  # waiting for these would cost a third round trip to Garmin
_LOAD_FIGURES = ("fitness", "fatigue", "form", "form_band", "provisional", "acute_chronic", "points_7_days")


class SnapshotQuery(Arguments):
    sections: Annotated[tuple[SectionName, ...], Field(max_length=20)] = ()
    refresh: bool = False


async def get_coaching_snapshot(person: Person, query: SnapshotQuery) -> Json:
    if query.refresh:
        connections = await person.store.read(CONNECTIONS)
        await sync_now(
            person, [name for name, each in connections.items() if each.state == "connected"], thorough=False
        )
    await refresh(person, *_URGENT, *(_SLOW if query.sections else ()), afterwards=_SLOW)
    await own_up(person)
    now = await stored_outlook(person.store, person.now())
    await raise_due(person, now)
    checked = await audit(person, now)
    core = shortened(plain(await _core(person, checked)), now, person.notices)
    return core | {"sections": await chosen(query.sections, person, checked) or None}


async def _core(person: Person, checked: Audit) -> Json:
    now, situation = checked.now, checked.now.situation
    local = situation.calendar.local(person.now())
    sources = await days.freshness(person)
    week = await days.last_week(person, checked, watched=bool(sources))
    anomalies = checked.unresolved(situation.today - timedelta(days=rules.RAISED_DAYS - 1))
    proposals = await pending_shown(person)
    told = situation.readiness and (situation.readiness.reasons or now.load.scored)
    return {
        "units": situation.units,
        "now": _clock(local, now),
        "brief": daily_brief(checked, local, week, anomalies),
        "injuries": await open_injuries(person.store) or None,
        **await conflicts_under(situation.gate, person.store),
        "readiness": recovery_views.verdict(situation.readiness) if situation.readiness and told else None,
        "last_7_days": week if now.load.scored else None,
        "plan": days.plan(checked),
        "findings": _findings(now) or None,
        "load": _load(now) or None,
        "sports": _sports(now) or None,
        "season": _season(now, proposals) or None,
        "anomalies": anomalies or None,
        "proposals": proposals or None,
        "decisions_due": await _decisions_due(person, now) or None,
        "onboarding": onboarding.steps(person, now, sources) or None,
        "profile_gaps": onboarding.gaps(now) or None,
        "sources": sources or None,
    }


def _clock(local: datetime, now: Outlook) -> Json:
    return {
        "date": local.date(),
        "weekday": WEEKDAYS[local.weekday()],
        "time": local.time(),
        "timezone": now.situation.calendar.zone_on(local.date()).key,
        "part_of_day": part_of_day(local),
    }


def _season(now: Outlook, proposals: list[Json]) -> Json:
    """A race is put forward for a debrief only while its proposal waits, so that a no is taken for an answer."""
    waiting = any(each["automatic"] for each in proposals)
    return dict(plain(place_shown(now.place, now.situation.today) | ({} if waiting else {"to_debrief": None})))


def _findings(now: Outlook) -> list[Json]:
    """Refusals, then hard leg work before a key run, then other warnings. What an injury blocks is in `conflicts`."""
    unblocked = (each.finding for each in now.review.concerns if not each.ids & now.review.blocked)
    found = dict.fromkeys(each for each in unblocked if each.level != "note")
    return list(plain(sorted(found, key=lambda each: (each.level != "refuse", each.code != "legs_before_key_run"))))


def _load(now: Outlook) -> Json:
    figures = load_views.figures(now.load)
    if not figures:
        return {}
    guessed = load_views.estimated_share(now.load.last(rules.FOLLOWED_DAYS)) > load_views.LOW_CONFIDENCE_ABOVE
    return {name: figures[name] for name in _LOAD_FIGURES} | {"confidence": "low" if guessed else None}


def _sports(now: Outlook) -> Json:
    """Those of the last 90 days, the most frequent first."""
    shown: Json = {}
    for sport, capacity in sorted(now.load.capacities.items(), key=lambda each: -each[1].per_week):
        figures = load_views.figures(now.load.of_sport(sport))
        known = load_views.capacity_shown(sport, capacity, now.situation.units)
        shown[sport] = {
            **{name: figures.get(name) for name in ("fitness", "points_7_days")},
            **{name: known[name] for name in ("longest_30_days", "workouts_a_week")},
            "latest": capacity.latest.day,
        }
    return shown


async def _decisions_due(person: Person, now: Outlook) -> list[Json]:
    today = now.situation.today
    return [
        decisions.shown(each, today)
        for each in (await decisions.decisions(person.store, person.store.person_id)).values()
        if each.status_on(today) == "needs_review" and (today - each.review_on).days <= rules.REVIEW_RAISED_DAYS
    ]
