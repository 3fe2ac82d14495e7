"""The daily brief: a few plain sentences, safety first and then what suits the hour. It holds nobody's free text."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime
from functools import reduce
from typing import Literal

from app.coach.followup.audit import Audit
from app.coach.injuries.return_views import limits_in_words, stages_on
from app.coach.planning.situation import Outlook
from app.coach.snapshot.days import in_words
from app.coach.wording import listed
from app.training.calendar import DAY
from app.training.followup import rules
from app.training.injuries import words
from app.training.injuries.assessment import referral
from app.training.injuries.changes import caps
from app.training.injuries.injury import Injury, Restrictions
from app.training.injuries.returns import Return, Stage
from app.training.recovery.readiness import Readiness
from app.training.values import Json

type PartOfDay = Literal["morning", "afternoon", "evening", "night"]

_RACE_WITHIN_DAYS = 14
_GIVEN_UP_DAYS = 90  # a sport that has been left for longer is not brought up every day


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


def injury_limits(injuries: Sequence[Injury]) -> str:
    """All that these injuries forbid or cap together, and any referral."""
    each_one = [each.restrictions for each in injuries]
    limits = reduce(Restrictions.strictest, each_one)
    said = [f"no work for the {limb}" for limb in sorted({each.resting for each in each_one if each.resting})]
    said += [f"no {words.in_words(limits.forbidden, 'or')}"] if limits.forbidden else []
    said = ["no training at all"] if limits.no_training else [*said, *caps(limits)]
    severe = [each for each in injuries if each.severity == "severe"]
    advice = referral("severe", [flag for each in severe for flag in each.red_flags]) if severe else None
    return f"Limits: {'; '.join(said) or 'none'}. {advice or ''}".strip()


def _safety(outlook: Outlook) -> Iterator[str]:
    gate = outlook.situation.gate
    if gate.injuries:
        symptoms = dict.fromkeys(filter(None, (each.symptoms for each in gate.injuries)))
        hurt = [f"{each.place} ({each.severity}, {each.status})" for each in gate.injuries if not each.is_stop]
        said = [f"Stopped for {listed(list(symptoms))}."] if symptoms else []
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


def returns_under_way(outlook: Outlook) -> list[tuple[Return, Stage]]:
    """The strictest first. None while all training is stopped, since their limits would read as leave."""
    gate, today = outlook.situation.gate, outlook.situation.today
    return [
        (each, stage)
        for each, stage in ([] if gate.stopped else stages_on(gate, today))
        if not (each.sport and each.start == today and each.days_away > _GIVEN_UP_DAYS)
    ]


def _returning(outlook: Outlook) -> Iterator[str]:
    """The strictest in full."""
    if staged := returns_under_way(outlook):
        (first, stage), more = staged[0], f" Further returns: {len(staged) - 1}." if len(staged) > 1 else ""
        when = f"Stage {stage.number} of the {first.label}, to {first.last_day_of(stage)}."
        yield f"{when} {limits_in_words(first, stage, outlook.situation.today)}{more}"


def blocker(outlook: Outlook) -> str:
    injuries = outlook.situation.gate.injuries
    return "the stop" if any(each.is_stop for each in injuries) else "an injury" if injuries else "the return"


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


def readiness_advice(today: Readiness, outlook: Outlook) -> str | None:
    if today.volume is None:
        return None
    if today.volume < 1:
        advice = f"do about {today.volume:.0%} of the usual volume" if today.volume else "no training"
        return advice + ("" if today.verdict == "go" or not today.volume else ", and nothing hard")
    if outlook.situation.gate.injuries:
        return "within the injury limits"
    return "within the return's limits" if returns_under_way(outlook) else None


def why_refused(planned_id: str, outlook: Outlook) -> str | None:
    if planned_id in outlook.review.blocked:
        return f"blocked by {blocker(outlook)}"
    return "no longer passes its checks" if planned_id in outlook.review.refused else None


def _to_do(audit: Audit, day: date) -> list[str]:
    """A workout that may not be done is never named as if it might."""
    outlook, named = audit.outlook, []
    for pair in audit.between(day, day):
        plan = pair.planned
        if why := why_refused(plan.id, outlook):
            named.append(f"not the planned {plan.sport.replace('_', ' ')} ({why})")
        elif pair.done is None:
            what = in_words(plan.sport, plan.whole_size(outlook.situation.speeds), outlook.situation.units)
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
