"""What calls for care today. The snapshot and the account page both take it from here, so that they agree."""

from collections.abc import Sequence
from functools import reduce

from app.coach.injuries.return_views import stages_on
from app.coach.planning.situation import Outlook
from app.training.injuries import words
from app.training.injuries.assessment import referral
from app.training.injuries.changes import caps
from app.training.injuries.injury import Injury, Restrictions
from app.training.injuries.returns import Return, Stage
from app.training.load.capacity import RECENT_DAYS
from app.training.recovery.readiness import Readiness
from app.training.workouts import Workout

_GIVEN_UP_DAYS = 90  # a sport that has been left for longer is not brought up every day
_SUSPECTS_SHOWN = 3


def stop_symptoms(injuries: Sequence[Injury]) -> list[str]:
    return list(dict.fromkeys(filter(None, (each.symptoms for each in injuries))))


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


def returns_under_way(outlook: Outlook) -> list[tuple[Return, Stage]]:
    """The strictest first. None while all training is stopped, since their limits would read as leave."""
    gate, today = outlook.situation.gate, outlook.situation.today
    return [
        (each, stage)
        for each, stage in ([] if gate.stopped else stages_on(gate, today))
        if not (each.sport and each.start == today and each.days_away > _GIVEN_UP_DAYS)
    ]


def blocker(outlook: Outlook) -> str:
    injuries = outlook.situation.gate.injuries
    return "the stop" if any(each.is_stop for each in injuries) else "an injury" if injuries else "the return"


def why_refused(planned_id: str, outlook: Outlook) -> str | None:
    if planned_id in outlook.review.blocked:
        return f"blocked by {blocker(outlook)}"
    return "no longer passes its checks" if planned_id in outlook.review.refused else None


def no_training_today(outlook: Outlook) -> bool:
    situation = outlook.situation
    return situation.gate.rests_on(situation.today) or bool(situation.readiness and situation.readiness.volume == 0)


def readiness_to_show(outlook: Outlook) -> Readiness | None:
    """None for someone of whom nothing at all is known."""
    found = outlook.situation.readiness
    return found if found and (found.reasons or outlook.load.scored) else None


def readiness_advice(today: Readiness, outlook: Outlook) -> str | None:
    if today.volume is None:
        return None
    if today.volume < 1:
        advice = f"do about {today.volume:.0%} of the usual volume" if today.volume else "no training"
        return advice + ("" if today.verdict == "go" or not today.volume else ", and nothing hard")
    if outlook.situation.gate.injuries:
        return "within the injury limits"
    return "within the return's limits" if returns_under_way(outlook) else None


def latest_suspects(outlook: Outlook) -> list[Workout]:
    """A few of those that limits would have rested on."""
    return [each for each in reversed(outlook.load.workouts_of_last(RECENT_DAYS)) if each.suspect][:_SUSPECTS_SHOWN]
