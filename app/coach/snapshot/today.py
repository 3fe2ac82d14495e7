"""Today, as the account page opens on it: the snapshot's own figures, in words for the person."""

from collections.abc import Awaitable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date

from app.coach.account import grants, links
from app.coach.charts.load import WORKOUTS
from app.coach.connections.caveats import DAMAGED, caveat, is_syncing
from app.coach.followup.audit import audit_plan
from app.coach.injuries.return_views import limits_in_words
from app.coach.planning.situation import Outlook, stored_outlook
from app.coach.recovery.diary import stored_diary
from app.coach.snapshot import alerts
from app.coach.snapshot.agenda import AgendaItem, agenda
from app.coach.snapshot.alerts import Alert
from app.coach.snapshot.cautions import (
    latest_suspects,
    no_training_today,
    readiness_advice,
    readiness_to_show,
    returns_under_way,
)
from app.coach.snapshot.core import refresh_for_today
from app.coach.sources import how_to_get, uploads_behind_since
from app.coach.wording import dates_in_words, day_in_words
from app.engine.person import Person
from app.errors import Damaged
from app.training.attribution import attribution_of
from app.training.recovery.readiness import Verdict
from app.training.sentences import capitalized


@dataclass(frozen=True)
class ReadinessShown:
    verdict: Verdict
    advice: str | None
    reasons: Sequence[str]
    fine: Sequence[str]


@dataclass(frozen=True)
class Training:
    day: date
    readiness: ReadinessShown | None
    agenda: Sequence[AgendaItem]
    returns: Mapping[str, str]  # the limits of each, by its name and stage
    alerts: Sequence[Alert]
    has_workouts: bool
    ways_to_add: Mapping[str, str]  # pages that bring the first workouts: a path, by its label
    uploaded_through: date | None
    attribution: str | None


@dataclass(frozen=True)
class Chats:
    """What the person's links and grants allow, and so what it makes sense to advise."""

    can_write: bool
    used: bool


@dataclass
class Today:
    chats: Chats
    alerts: list[Alert] = field(default_factory=list)  # the most urgent first
    training: Training | None = None
    problems: list[str] = field(default_factory=list)  # why a part is missing
    caveats: list[str] = field(default_factory=list)
    syncing: bool = False

    async def unless_damaged[T](self, part: Awaitable[T]) -> T | None:
        """A damaged record costs only the part that needs it."""
        try:
            return await part
        except Damaged as error:
            self.problems.append(str(error))
            return None


async def today_of(person: Person) -> Today:
    today = Today(await _chats(person))
    await today.unless_damaged(refresh_for_today(person))
    for kind in (alerts.of_health, alerts.of_published, alerts.of_approvals, alerts.of_sign_ins):
        today.alerts += await today.unless_damaged(kind(person)) or []
    today.training = await today.unless_damaged(_training(person))
    today.alerts += today.training.alerts if today.training else []
    # A dead sign-in is an alert already.
    notices = [each for each in person.notices.values() if each.state not in ("limited", "needs_reconnect")]
    passed_over = [DAMAGED] if person.store.damage_met and not today.problems else []
    today.caveats = list(dict.fromkeys([*map(caveat, notices), *passed_over]))
    today.syncing = is_syncing(person)
    return today


async def _chats(person: Person) -> Chats:
    own = await links.links_of(person)
    granted = await grants.grants_of(person) if person.services.oauth else []
    return Chats(
        can_write=any(each.kind == "link" for each in own) or any(each.scope != "read" for each in granted),
        used=bool(granted) or any(each.used_at for each in own),
    )


async def _training(person: Person) -> Training:
    outlook = await stored_outlook(person.store, person.now())
    day, has_workouts = outlook.situation.today, bool(outlook.load.workouts)
    measured = (await stored_diary(person.store, day)).measured.values()
    parts = [part for each in (*outlook.load.workouts_of_last(1), *latest_suspects(outlook)) for part in each.parts]
    return Training(
        day=day,
        readiness=_readiness(outlook),
        agenda=await agenda(person, await audit_plan(person, outlook)),
        returns=_returns(outlook),
        alerts=list(alerts.of_training(outlook)),
        has_workouts=has_workouts,
        ways_to_add={} if has_workouts else (await how_to_get(person, WORKOUTS)).pages,
        uploaded_through=await uploads_behind_since(person, outlook.situation.done),
        attribution=attribution_of([*measured, *parts]),
    )


def _readiness(outlook: Outlook) -> ReadinessShown | None:
    if (found := readiness_to_show(outlook)) is None:
        return None
    advice = readiness_advice(found, outlook)
    return ReadinessShown(
        verdict=found.verdict,
        advice=advice and f"{capitalized(advice)}.",
        reasons=[each.to_person or each.message for each in found.reasons if each.effect != "fine"],
        fine=[each.to_person or each.message for each in found.reasons if each.effect == "fine"],
    )


def _returns(outlook: Outlook) -> dict[str, str]:
    situation, shown = outlook.situation, {}
    besides = " Your injury limits hold too." if situation.gate.injuries else ""
    for each, stage in returns_under_way(outlook):
        name = f"Stage {stage.number} of your {each.label}, to {day_in_words(each.last_day_of(stage))}"
        # Its limits must not read as leave on a day when something else forbids training.
        later = "Not for today. " if no_training_today(outlook) and not each.rests_on(situation.today) else ""
        shown[name] = later + dates_in_words(limits_in_words(each, stage, situation.today)) + besides
    return shown
