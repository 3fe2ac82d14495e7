"""The daily brief: a few plain sentences, safety first and then what suits the hour. It holds nobody's free text."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime
from typing import Literal

from app.coach.followup.audit import Audit
from app.coach.injuries.return_views import limits_in_words
from app.coach.planning.situation import Outlook
from app.coach.snapshot.cautions import (
    blocker,
    injury_limits,
    readiness_advice,
    returns_under_way,
    stop_symptoms,
    why_refused,
)
from app.coach.snapshot.days import sport_and_size
from app.coach.wording import listed
from app.training.calendar import DAY
from app.training.followup import rules
from app.training.values import Json

type PartOfDay = Literal["morning", "afternoon", "evening", "night"]

_RACE_WITHIN_DAYS = 14


def part_of_day(local: datetime) -> PartOfDay:
    if not rules.MORNING <= local.hour < rules.NIGHT:
        return "night"
    return "morning" if local.hour < rules.AFTERNOON else "afternoon" if local.hour < rules.EVENING else "evening"


def daily_brief(audit: Audit, local: datetime, week: Sequence[Json], anomalies: Sequence[Json]) -> list[str]:
    outlook = audit.outlook
    lines = [*_safety(outlook), *_of_the_hour(audit, local, week), *_ahead(audit)]
    if unasked := sum(each["state"] == "open" for each in anomalies):
        lines.append(f"Departures from the plan or an injury's limits to ask about: {unasked}.")
    return lines


def _safety(outlook: Outlook) -> Iterator[str]:
    gate = outlook.situation.gate
    if gate.injuries:
        symptoms = stop_symptoms(gate.injuries)
        hurt = [f"{each.place} ({each.severity}, {each.status})" for each in gate.injuries if not each.is_stop]
        said = [f"Stopped for {listed(symptoms)}."] if symptoms else []
        said += [f"Injured: {listed(hurt)}."] if hurt else []
        yield " ".join([*said, injury_limits(gate.injuries)])
    yield from _returning(outlook)
    if gate.pregnant:
        yield "Pregnant: hard efforts, near-maximal lifts and sports with falls or blows call for care."
    if gate.unclear:
        yield "A connected app lists an injury that could not be read, so nothing is checked for it yet."
    if outlook.review.blocked:
        count = len(outlook.review.blocked)
        yield f"Planned workouts that {blocker(outlook)} now blocks: {count}. They need replacing."


def _returning(outlook: Outlook) -> Iterator[str]:
    """The strictest in full."""
    if staged := returns_under_way(outlook):
        (first, stage), more = staged[0], f" Further returns: {len(staged) - 1}." if len(staged) > 1 else ""
        when = f"Stage {stage.number} of the {first.label}, to {first.last_day_of(stage)}."
        yield f"{when} {limits_in_words(first, stage, outlook.situation.today)}{more}"


def _of_the_hour(audit: Audit, local: datetime, week: Sequence[Json]) -> Iterator[str]:
    """The small hours already belong to the new day, so they look at it as the morning does."""
    today, (*_, yesterday, so_far) = local.date(), week
    early, late = local.hour < rules.AFTERNOON, local.hour >= rules.EVENING
    yield from _readiness(audit.outlook, in_full=not late)
    if early and yesterday["state"] != "unknown":
        yield f"Yesterday: {listed(yesterday['done'] or ['rest'])}."
    if so_far["done"]:
        yield f"Done today: {listed(so_far['done'])}."
    if to_do := _to_do(audit, today):
        pending = "Not recorded yet today" if late else "Still to do"
        yield f"{'Today' if early or to_do == ['rest'] else pending}: {listed(to_do)}."
    elif not so_far["done"] and not audit.between(today, today):
        yield "Nothing is planned for today."
    if not early and (tomorrow := _to_do(audit, today + DAY)):
        yield f"Tomorrow: {listed(tomorrow)}."


def _readiness(outlook: Outlook, *, in_full: bool) -> Iterator[str]:
    today = outlook.situation.readiness
    if today is None or today.volume is None:
        return
    advice = readiness_advice(today, outlook)
    if today.volume < 1:
        yield f"Readiness: {today.verdict}; {advice}. {today.reasons[0].message}"
    elif in_full:
        yield f"Readiness: go, {advice}." if advice else "Readiness: go."


def _to_do(audit: Audit, day: date) -> list[str]:
    """A workout that may not be done is never named as if it might."""
    outlook, named = audit.outlook, []
    for pair in audit.between(day, day):
        plan = pair.planned
        if why := why_refused(plan.id, outlook):
            named.append(f"not the planned {plan.sport.replace('_', ' ')} ({why})")
        elif pair.done is None:
            what = sport_and_size(plan.sport, plan.whole_size(outlook.situation.speeds), outlook.situation.units)
            named.append(f"{plan.intensity or ''} {what}".strip())
    return named


def _ahead(audit: Audit) -> Iterator[str]:
    outlook, today = audit.outlook, audit.outlook.situation.today
    if legs := next((each for each in outlook.review.findings if each.code == "legs_before_key_run"), None):
        yield f"Hard leg work comes just before a key run ({legs.item}). {legs.fix}"
    if (race := outlook.position.next_race) and (days := (race.day - today).days) <= _RACE_WITHIN_DAYS:
        yield "Race day." if days <= 0 else "The race is tomorrow." if days == 1 else f"The race is in {days} days."
    if audit.pairing.pairs and (outlook.planned_through or today) == today:
        yield "The plan ends today." if outlook.planned_through else "The plan has run out."
