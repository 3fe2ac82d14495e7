"""Where follow-up is kept. Anomalies themselves are never stored, only what the person said about them."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta

from app.training.followup import past_restrictions, rules
from app.training.followup.anomalies import Anomaly
from app.training.followup.notes import Decision, Response
from app.training.ids import derived_id
from app.training.injuries.injury import Injury, Restrictions
from app.training.plans.rules import STANDING_MISS_WEEKS
from app.training.plans.situation import Situation
from app.training.values import value
from app.vault.reading import Draft, Reader
from app.vault.records import Record

MAX_NOTES = 1000  # of each kind
_MAX_PAST = 500
_PAST_KEPT_FOR = timedelta(days=max(rules.FOLLOWED_DAYS, 7 * (STANDING_MISS_WEEKS + 1)) + 2)


@value
class Question:
    """An anomaly that was put to the person."""

    anomaly: Anomaly
    asked_on: date
    answer: str | None = None


QUESTIONS = Record("anomaly_questions", dict[str, Question])
DECISIONS = Record("decisions", dict[str, Decision])
FORGOTTEN = Record("forgotten_decisions", tuple[str, ...])  # deleted, though what they follow from is still there
RESPONSES = Record("responses", dict[str, Response])
PAST_RESTRICTIONS = Record("restriction_spells", tuple[past_restrictions.PastRestrictions, ...])
# The `id_seed` of the account whose export this one began with.
ID_SEED = Record("id_seed", str)


async def id_seed(reader: Reader) -> str:
    """What makes the ids of anomalies and derived decisions this person's own. It moves with their export."""
    return await reader.read(ID_SEED) or reader.person_id


def anomaly_id(seed: str, anomaly: Anomaly) -> str:
    return derived_id("anomaly", f"{seed}/{anomaly.key}")


async def store_past_restrictions(
    draft: Draft, before: Sequence[Injury], after: Sequence[Injury], now: datetime
) -> None:
    """Keep the restrictions that a write to the injuries replaces, for as long as those days are followed up."""
    kept = [each for each in await draft.read(PAST_RESTRICTIONS) if now - each.until <= _PAST_KEPT_FOR]
    draft.put(PAST_RESTRICTIONS, (*kept, *past_restrictions.ended(before, after, kept, now))[-_MAX_PAST:])


async def restricted_lately(reader: Reader, situation: Situation) -> list[Restrictions]:
    """What injuries restrict now, or did in the weeks that a standing miss looks at."""
    since = situation.calendar.week_start(situation.today) - timedelta(weeks=STANDING_MISS_WEEKS)
    ended = [each for each in await reader.read(PAST_RESTRICTIONS) if each.until.date() >= since]
    return [*(each.restrictions for each in ended), *(each.restrictions for each in situation.gate.injuries)]
