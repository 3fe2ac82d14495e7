"""The daily brief: a few plain sentences, safety first and then what suits the hour. It holds nobody's free text."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime, timedelta
from functools import reduce
from typing import Literal

from app.coach.followup.audit import Audit
from app.coach.planning.situation import Outlook
from app.coach.snapshot.days import in_words
from app.training.followup import rules
from app.training.injuries import words
from app.training.injuries.assessment import referral
from app.training.injuries.changes import caps
from app.training.injuries.injury import Injury, Restrictions
from app.training.values import Json

type PartOfDay = Literal["morning", "afternoon", "evening", "night"]

_NAMED = 3  # a longer list ends in a count
_RACE_WITHIN_DAYS = 14
_DAY = timedelta(days=1)


def part_of_day(local: datetime) -> PartOfDay:
    if not rules.MORNING <= local.hour < rules.NIGHT:
        return "night"
    return "morning" if local.hour < rules.AFTERNOON else "afternoon" if local.hour < rules.EVENING else "evening"


def daily_brief(checked: Audit, local: datetime, week: Sequence[Json], anomalies: Sequence[Json]) -> list[str]:
    now = checked.now
    lines = [*_safety(now), *_of_the_hour(checked, local, week), *_ahead(checked)]
    if unasked := sum(each["state"] == "open" for each in anomalies):
        lines.append(f"Departures from the plan or an injury's limits to ask about: {unasked}.")
    return lines


def restrictions(injuries: Sequence[Injury]) -> str:
    """All that these injuries forbid or cap together, and any referral."""
    each_one = [each.restrictions for each in injuries]
    limits = reduce(Restrictions.strictest, each_one)
    said = [f"no work for the {limb}" for limb in sorted({each.resting for each in each_one if each.resting})]
    said += [f"no {words.in_words(limits.forbidden, 'or')}"] if limits.forbidden else []
    said = ["no training at all"] if limits.no_training else [*said, *caps(limits)]
    severe = [each for each in injuries if each.severity == "severe"]
    advice = referral("severe", [flag for each in severe for flag in each.red_flags]) if severe else None
    return f"Limits: {'; '.join(said) or 'none'}. {advice or ''}".strip()


def _safety(now: Outlook) -> Iterator[str]:
    gate = now.situation.gate
    if gate.injuries:
        named = _listed([f"{each.place} ({each.severity}, {each.status})" for each in gate.injuries])
        yield f"Injured: {named}. {restrictions(gate.injuries)}"
    if gate.unclear:
        yield "A connected app lists an injury that could not be read, so nothing is checked for it yet."
    if now.review.blocked:
        yield f"Planned workouts that an injury now blocks: {len(now.review.blocked)}. They need replacing."


def _of_the_hour(checked: Audit, local: datetime, week: Sequence[Json]) -> Iterator[str]:
    """The small hours already belong to the new day, so they look at it as the morning does."""
    today, (*_, yesterday, so_far) = local.date(), week
    early, late = local.hour < rules.AFTERNOON, local.hour >= rules.EVENING
    yield from _readiness(checked.now, in_full=not late)
    if early and yesterday["state"] != "unknown":
        yield f"Yesterday: {_listed(yesterday['done'] or ['rest'])}."
    if so_far["done"]:
        yield f"Done today: {_listed(so_far['done'])}."
    if to_do := _to_do(checked, today):
        pending = "Not recorded yet today" if late else "Still to do"
        yield f"{'Today' if early or to_do == ['rest'] else pending}: {_listed(to_do)}."
    elif not so_far["done"] and not checked.between(today, today):
        yield "Nothing is planned for today."
    if not early and (tomorrow := _to_do(checked, today + _DAY)):
        yield f"Tomorrow: {_listed(tomorrow)}."


def _readiness(now: Outlook, *, in_full: bool) -> Iterator[str]:
    today = now.situation.readiness
    if today is None or today.volume is None:
        return
    if today.volume < 1:
        advice = f"do about {today.volume:.0%} of the usual volume" if today.volume else "no training"
        hard = "" if today.verdict == "go" or not today.volume else ", and nothing hard"
        yield f"Readiness: {today.verdict}; {advice}{hard}. {today.reasons[0].message}"
    elif in_full:
        yield "Readiness: go, within the injury limits." if now.situation.gate.injuries else "Readiness: go."


def _to_do(checked: Audit, day: date) -> list[str]:
    """A workout that may not be done is never named as if it might."""
    now, named = checked.now, []
    for pair in checked.between(day, day):
        plan = pair.planned
        if plan.id in now.review.refused:
            why = "blocked by an injury" if plan.id in now.review.blocked else "no longer passes its checks"
            named.append(f"not the planned {plan.sport.replace('_', ' ')} ({why})")
        elif pair.done is None:
            named.append(f"{plan.intensity or ''} {in_words(plan.sport, plan.size(), now.situation.units)}".strip())
    return named


def _ahead(checked: Audit) -> Iterator[str]:
    now, today = checked.now, checked.now.situation.today
    if legs := next((each for each in now.review.findings if each.code == "legs_before_key_run"), None):
        yield f"Hard leg work comes just before a key run ({legs.item}). {legs.fix}"
    if (race := now.place.next_race) and (days := (race.day - today).days) <= _RACE_WITHIN_DAYS:
        yield "Race day." if days <= 0 else "The race is tomorrow." if days == 1 else f"The race is in {days} days."
    if checked.pairing.pairs and (now.planned_through or today) == today:
        yield "The plan ends today." if now.planned_through else "The plan has run out."


def _listed(things: Sequence[str]) -> str:
    return ", ".join(things[:_NAMED]) + (f" and {len(things) - _NAMED} more" if len(things) > _NAMED else "")
