"""What needs the person. Each kind is read on its own, so that a damaged record hides no other."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from app.coach.planning.situation import Outlook
from app.coach.proposals.proposing import PAGE
from app.coach.publishing import withdrawals
from app.coach.snapshot.cautions import blocker, injury_limits, latest_suspects, stop_symptoms
from app.coach.wording import day_in_words, listed, with_count
from app.engine.connections import CONNECTIONS
from app.engine.person import Person
from app.records import proposals
from app.records.injury_gate import gate_of
from app.training.plausibility import Figure
from app.training.sentences import capitalized
from app.training.sources import title

_MOVED = "It was connected to another Spotter account. "
_FIGURES: dict[Figure, str] = {
    "distance": "distance",
    "duration_min": "duration",
    "avg_hr": "heart rate",
    "avg_power": "power",
}


@dataclass(frozen=True)
class Alert:
    tone: Literal["bad", "warn"]
    headline: str
    words: str = ""
    tell_chat: str | None = None  # left out for someone whose chats can only read
    link: tuple[str, str] | None = None  # a label and a path


async def of_health(person: Person) -> list[Alert]:
    gate, alerts = await gate_of(person.store, person.now()), []
    if gate.injuries:
        symptoms = stop_symptoms(gate.injuries)
        hurt = [each.label for each in gate.injuries if not each.is_stop]
        stop = [f"all training is stopped for {listed(symptoms)}"] if symptoms else []
        urgent = gate.stopped or any(each.severity == "severe" for each in gate.injuries)
        cleared = "Once a doctor has cleared you, tell your chat." if gate.stopped else None
        headline = capitalized(listed([*stop, *hurt], separator="; "))
        alerts.append(Alert("bad" if urgent else "warn", headline, injury_limits(gate.injuries), cleared))
    for app in dict.fromkeys(title(each.source) for each in gate.unclear):
        headline, words = f"{app} lists an injury that Spotter could not read", "Nothing is checked for it yet."
        alerts.append(Alert("warn", headline, words, "Tell your chat what hurts."))
    return alerts


async def of_published(person: Person) -> list[Alert]:
    rows = (await withdrawals.outstanding(person)).get("not_withdrawn", {}).get("workouts", ())
    if not rows:
        return []
    named = listed([f"{each['name']} on {day_in_words(each['date'])} in {title(each['to'])}" for each in rows])
    return [Alert("bad", "Do not follow what Spotter could not withdraw", f"It may still show there: {named}.")]


async def of_approvals(person: Person) -> list[Alert]:
    if not (waiting := await proposals.pending(person.store, person.now())):
        return []
    titles = listed(list(dict.fromkeys(each.title for each in waiting)))
    return [Alert("warn", f"{with_count(len(waiting), 'change')} to approve", f"{titles}.", link=("Review", PAGE))]


async def of_sign_ins(person: Person) -> list[Alert]:
    """Not of an app that the host has switched off, where nobody can sign in."""
    return [
        Alert(
            "warn",
            f"{title(source)} needs you to sign in again",
            f"{_MOVED if each.state == 'moved' else ''}Nothing new comes in from it until you do.",
            link=(f"Sign in to {title(source)}", f"/connect/{source}"),
        )
        for source, each in (await person.store.read(CONNECTIONS)).items()
        if each.state in ("needs_reconnect", "moved") and source in person.services.connectors
    ]


def of_training(outlook: Outlook) -> Iterator[Alert]:
    if (blocked := outlook.review.blocked) and not outlook.situation.gate.stopped:
        headline = f"{capitalized(blocker(outlook))} blocks {with_count(len(blocked), 'planned workout')}"
        yield Alert("warn", headline, tell_chat="Ask your chat to plan around it.")
    for workout in latest_suspects(outlook):
        what = f"{workout.sport.replace('_', ' ')} of {day_in_words(workout.day)}"
        figures = " and ".join(_FIGURES[each] for each in workout.suspect)
        words = f"Its {figures} cannot be right, so Spotter leaves that out."
        yield Alert("warn", f"Check your {what}", words, "Tell your chat the true figure.")
