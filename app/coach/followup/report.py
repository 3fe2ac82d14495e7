"""The compliance report: the plan and the athlete's own targets, against what was done."""

from collections import Counter
from collections.abc import Iterator
from datetime import date, timedelta

from app.coach.arguments import DateRange
from app.coach.followup.audit import Audit, audit, followed_since
from app.coach.followup.scoring import score_shown
from app.coach.followup.stored import RESPONSES, restricted_lately
from app.coach.injuries.views import open_injuries
from app.coach.person import Person
from app.coach.planning.season_views import race_in_brief
from app.coach.planning.settings import target_shown
from app.coach.planning.situation import Outlook, outlook
from app.coach.planning.workout_entry import size_shown
from app.coach.results import fitting
from app.coach.workouts import workout_views
from app.errors import BadInput
from app.training.followup import rules
from app.training.followup.anomalies import adherence
from app.training.followup.balance import goal_balance
from app.training.injuries.injury import Restrictions
from app.training.plans import targets
from app.training.plans.pairing import Pair
from app.training.plans.targets import WeeklyTarget
from app.training.values import Json

USUAL_DAYS, MOST_DAYS = 7, 92
_RACES_SHOWN, _FINDINGS_SHOWN = 5, 10
_ROOM_FOR_PLANNED, _ROOM_FOR_UNPLANNED = 20_000, 6000  # bytes


async def get_compliance_report(person: Person, query: DateRange) -> Json:
    now = await outlook(person)
    situation = now.situation
    today, units = situation.today, situation.units
    start, end = _range(query, today)
    checked = await audit(person, now, start)
    pairs = checked.between(start, end)
    kept = adherence(pairs, checked.excused)
    extra = [each for each in checked.pairing.unplanned if start <= each.day <= end]
    rows = fitting((_pair(each, checked) for each in reversed(pairs)), _ROOM_FOR_PLANNED)
    extra_rows = fitting((workout_views.row(each, units) for each in reversed(extra)), _ROOM_FOR_UNPLANNED)
    restricted = await restricted_lately(person.store, situation)
    cut = len(rows) < len(pairs) or len(extra_rows) < len(extra)
    return {
        "units": units,
        "start_date": start,
        "end_date": end,
        "adherence": None
        if kept.share is None
        else {"done": kept.done, "due": kept.due, "percent": round(kept.share * 100)},
        "totals": dict(Counter(map(checked.state_of, pairs)) + Counter(unplanned=len(extra))) or None,
        "workouts": rows or None,
        "unplanned": extra_rows or None,
        "anomalies": checked.unresolved(start, end) or None,
        "weekly_targets": [_target(each, end, now, restricted) for each in situation.settings.targets] or None,
        "injuries": await open_injuries(person.store) or None,
        "safety_notes": list(_safety_notes(now)) or None,
        "races": [race_in_brief(each, today) for each in situation.season.upcoming(today)[:_RACES_SHOWN]] or None,
        "goal_balance": balance_shown(now) if situation.settings.goal_balance else None,
        "score": score_shown(checked, len(await person.store.read(RESPONSES))),
        "note": "Only the latest workouts are listed; the totals cover all." if cut else _note(pairs),
    }


def balance_shown(now: Outlook) -> Json:
    situation = now.situation
    if situation.settings.goal_balance is None:
        return {"note": "They have set no goal_balance, so none applies."}
    done = (each.workout for each in now.load.last(rules.FOLLOWED_DAYS))
    races = situation.season.upcoming(followed_since(situation.today))
    return {"wanted_pct": situation.settings.goal_balance, "last_28_days_pct": goal_balance(done, races)}


def _range(query: DateRange, today: date) -> tuple[date, date]:
    end = min(query.end_date or today, today)
    start = query.start_date or end - timedelta(days=USUAL_DAYS - 1)
    if start > today:
        raise BadInput(f"start_date is still to come: it is {today} for this person. get_week_plan looks ahead.")
    if (end - start).days >= MOST_DAYS:
        raise BadInput(f"Ask for {MOST_DAYS} days at most at a time: move start_date or end_date.")
    return start, end


def _pair(pair: Pair, checked: Audit) -> Json:
    plan, done, units = pair.planned, pair.done, checked.now.situation.units
    return {
        "id": plan.id,
        "date": plan.day,
        "sport": plan.sport,
        "intensity": plan.intensity,
        **(size_shown(plan.size(), units) or {}),
        "state": checked.state_of(pair),
        "excused": checked.excused.get(plan.id),
        "done": done
        and {"id": done.id, "date": done.day, "sport": done.sport} | (size_shown(targets.size_of(done), units) or {}),
        "off_plan_pct": None if pair.deviation is None else round(pair.deviation * 100),
    }


def _target(target: WeeklyTarget, day: date, now: Outlook, restricted: list[Restrictions]) -> Json:
    """In the week of this day, which cannot have fallen short before it is over."""
    situation = now.situation
    week, this_week = situation.calendar.week_start(day), situation.calendar.week_start(situation.today)
    reached = targets.progress(target, targets.done_in_week(situation.done, week))
    return {
        "target": target_shown(target, situation.units),
        "week_start": week,
        "done": {"count": reached.count, **(size_shown(reached.size, situation.units) or {})},
        "state": "in_progress" if week == this_week and not reached.met else reached.state,
        "met_of_last_4_weeks": targets.weeks_met(target, situation.done, this_week),
        "standing_miss": targets.is_standing_miss(target, situation.done, this_week, restricted) or None,
    }


def _safety_notes(now: Outlook) -> Iterator[str]:
    today, standing = now.situation.readiness, now.load.standing
    yield from (each.message for each in (today.reasons if today else ()) if each.effect != "fine")
    if standing and standing.ratio and standing.ratio.band in ("rising", "spike"):
        yield f"The last 7 days' load is {standing.ratio.rolling:.2f} times the 28-day mean. That predicts no injury."
    found = [each for each in now.review.findings if each.level != "note"]
    yield from (f"{each.item}: {each.message}" for each in found[:_FINDINGS_SHOWN])
    if len(found) > _FINDINGS_SHOWN:
        yield f"get_week_plan has {len(found) - _FINDINGS_SHOWN} more findings."


def _note(pairs: list[Pair]) -> str | None:
    if not pairs:
        return "Nothing was planned for these days, so nothing counts as missed."
    if any(each.state == "unconfirmed" for each in pairs):
        return "Unconfirmed: a source has not synced since that day, so the workout may yet turn up."
    return None
