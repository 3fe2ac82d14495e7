"""The compliance report: the plan and the athlete's targets against what was done, and the coaching score."""

from collections import Counter
from collections.abc import Iterator
from datetime import date, timedelta

from app.coach.followup.audit import Audit, audit_plan, followed_since
from app.coach.followup.lifting import lifting_rows
from app.coach.injuries.views import open_injuries
from app.coach.planning.season_views import race_in_brief
from app.coach.planning.settings import target_shown
from app.coach.planning.situation import Outlook, refreshed_outlook
from app.coach.wording import size_shown
from app.coach.workouts import workout_views
from app.engine.arguments import DateRange
from app.engine.person import Person
from app.engine.results import rows_that_fit
from app.errors import BadInput
from app.records.memory import RESPONSES, restricted_lately
from app.training.followup import rules, score
from app.training.followup.anomalies import adherence
from app.training.injuries.injury import Restrictions
from app.training.plans import targets
from app.training.plans.pairing import Pair
from app.training.values import Json

USUAL_DAYS, MAX_DAYS = 7, 92
_RACES_SHOWN, _FINDINGS_SHOWN = 5, 10
_ROOM_FOR_PLANNED, _ROOM_FOR_UNPLANNED, _ROOM_FOR_LIFTING = 20_000, 6000, 14_000  # bytes


async def get_compliance_report(person: Person, query: DateRange) -> Json:
    outlook = await refreshed_outlook(person)
    situation = outlook.situation
    today, units = situation.today, situation.units
    start, end = _range(query, today)
    audit = await audit_plan(person, outlook, start)
    pairs = audit.between(start, end)
    kept = adherence(pairs, audit.excused)
    percent = None if kept.share is None else round(kept.share * 100)
    extra = [each for each in audit.pairing.unplanned if start <= each.day <= end]
    rows = rows_that_fit((_pair_shown(each, audit) for each in reversed(pairs)), _ROOM_FOR_PLANNED)
    extra_rows = rows_that_fit((workout_views.row(each, units) for each in reversed(extra)), _ROOM_FOR_UNPLANNED)
    restricted = await restricted_lately(person.store, situation)
    lifting = await lifting_rows(person.store, pairs, start, end, today, units)
    latest_lifting = rows_that_fit(reversed(lifting), _ROOM_FOR_LIFTING)
    cut = len(rows) < len(pairs) or len(extra_rows) < len(extra) or len(latest_lifting) < len(lifting)
    return {
        "units": units,
        "start_date": start,
        "end_date": end,
        "adherence": None if percent is None else {"done": kept.done, "due": kept.due, "percent": percent},
        "totals": dict(Counter(map(audit.state_of, pairs)) + Counter(unplanned=len(extra))) or None,
        "workouts": rows or None,
        "unplanned": extra_rows or None,
        "lifting": latest_lifting[::-1] or None,
        "anomalies": audit.unresolved(start, end) or None,
        "weekly_targets": [_target_row(each, end, outlook, restricted) for each in situation.settings.targets] or None,
        "injuries": await open_injuries(person.store) or None,
        "safety_notes": list(_safety_notes(outlook)) or None,
        "races": [race_in_brief(each, today) for each in situation.season.upcoming(today)[:_RACES_SHOWN]] or None,
        "goal_balance": balance_shown(outlook) if situation.settings.goal_balance else None,
        "score": _score_shown(audit, len(await person.store.read(RESPONSES))),
        "note": "Only the latest workouts are listed; the totals cover all." if cut else _note(pairs),
    }


def balance_shown(outlook: Outlook) -> Json:
    situation = outlook.situation
    if situation.settings.goal_balance is None:
        return {"note": "They have set no goal_balance, so none applies."}
    done = (each.workout for each in outlook.load.last(rules.FOLLOWED_DAYS))
    races = situation.season.upcoming(followed_since(situation.today))
    return {"wanted_pct": situation.settings.goal_balance, "last_28_days_pct": score.goal_balance(done, races)}


def _range(query: DateRange, today: date) -> tuple[date, date]:
    end = min(query.end_date or today, today)
    start = query.start_date or end - timedelta(days=USUAL_DAYS - 1)
    if start > today:
        raise BadInput(f"start_date is still to come: it is {today} for this person. get_week_plan looks ahead.")
    if (end - start).days >= MAX_DAYS:
        raise BadInput(f"Ask for {MAX_DAYS} days at most at a time: move start_date or end_date.")
    return start, end


def _pair_shown(pair: Pair, audit: Audit) -> Json:
    plan, done, units = pair.planned, pair.done, audit.outlook.situation.units
    return {
        "id": plan.id,
        "date": plan.day,
        "sport": plan.sport,
        "intensity": plan.intensity,
        **(size_shown(plan.whole_size(audit.outlook.situation.speeds), units) or {}),
        "state": audit.state_of(pair),
        "excused": audit.excused.get(plan.id),
        "done": done
        and {"id": done.id, "date": done.day, "sport": done.sport} | (size_shown(targets.size_of(done), units) or {}),
        "off_plan_pct": None if pair.deviation is None else round(pair.deviation * 100),
    }


def _target_row(target: targets.WeeklyTarget, day: date, outlook: Outlook, restricted: list[Restrictions]) -> Json:
    """In the week of this day, which cannot have fallen short before it is over."""
    situation = outlook.situation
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


def _safety_notes(outlook: Outlook) -> Iterator[str]:
    today, status = outlook.situation.readiness, outlook.load.status
    yield from (each.message for each in (today.reasons if today else ()) if each.effect != "fine")
    if status and status.ratio and status.ratio.band in ("rising", "spike"):
        yield f"The last 7 days' load is {status.ratio.rolling:.2f} times the 28-day mean. That predicts no injury."
    found = [each for each in outlook.review.findings if each.level != "note"]
    yield from (f"{each.item}: {each.message}" for each in found[:_FINDINGS_SHOWN])
    if len(found) > _FINDINGS_SHOWN:
        yield f"get_week_plan has {len(found) - _FINDINGS_SHOWN} more findings."


def _note(pairs: list[Pair]) -> str | None:
    if not pairs:
        return "Nothing was planned for these days, so nothing counts as missed."
    if any(each.state == "unconfirmed" for each in pairs):
        return "Unconfirmed: that day's workouts are not all synced or uploaded, so it may yet turn up."
    return None


def _score_shown(audit: Audit, responses: int) -> Json:
    outlook = audit.outlook
    if not outlook.load.scored:
        return {"note": "There is no score until a workout is recorded."}
    parts: dict[str, Json] = {
        "progress": _progress(outlook),
        "health": _health(outlook),
        "adherence": _adherence(audit),
        "learning": {"score": score.learning(responses), "responses": responses},
    }
    return {
        "overall": score.overall({name: part.get("score") for name, part in parts.items()}),
        **{name: part | {"weight": rules.WEIGHTS[name] if "score" in part else None} for name, part in parts.items()},
        "note": "A convention of Spotter's for comparing weeks, not a measurement. Unknown parts are left out.",
    }


def _progress(outlook: Outlook) -> Json:
    """Fitness in the goal race's sports, against a straight line from the day it was entered to its rough guide."""
    if (race := outlook.position.goal_race) is None:
        return {"note": "No race is entered to measure progress towards."}
    loads = [load for sport in race.sports if (load := outlook.load.of_sport(sport)).status]
    if not loads or any(each.status and each.status.provisional for each in loads):
        return {"note": "The race's sport has too short a history to judge fitness."}
    fitness = sum(each.status.latest.fitness for each in loads if each.status)
    start = sum(day.fitness for each in loads for day in each.days_from(race.entered_on) if day.day == race.entered_on)
    _, target = race.fitness_guide(outlook.situation.settings.templates)
    elapsed = (outlook.situation.today - race.entered_on).days / max(1, (race.day - race.entered_on).days)
    pace = score.on_pace(start, target, elapsed)
    return {
        "score": score.progress(fitness, pace, target),
        "race": race.name,
        "fitness": round(fitness),
        "on_pace": round(pace),
        "target": target,
    }


def _adherence(audit: Audit) -> Json:
    today = audit.outlook.situation.today
    kept = adherence(audit.between(followed_since(today), today), audit.excused)
    if not kept.due:
        return {"note": f"Nothing planned was due in {rules.FOLLOWED_DAYS} days."}
    return {"score": score.adherence(kept.share), "done": kept.done, "due": kept.due}


def _health(outlook: Outlook) -> Json:
    statuses = [each.status for each in outlook.situation.gate.injuries]
    active, improving = statuses.count("active"), statuses.count("improving")
    band = outlook.load.status.ratio.band if outlook.load.status and outlook.load.status.ratio else None
    return {
        "score": score.health(active, improving, band),
        "active_injuries": active,
        "improving_injuries": improving,
        "acute_chronic": band,
    }
