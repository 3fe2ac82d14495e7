"""The plan beside what was done, with the anomalies that follow from it."""

from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property

from app.coach.history import add_notices
from app.coach.planning.situation import Outlook, pair_with_done, within
from app.coach.recovery.diary import readiness_on
from app.engine.person import Person
from app.records.injuries import INJURIES
from app.records.memory import PAST_RESTRICTIONS, QUESTIONS, Question, anomaly_id, id_seed
from app.training.followup import rules
from app.training.followup.anomalies import Anomaly, anomalies, excuses, falls_short
from app.training.followup.past_restrictions import InjuryHistory
from app.training.plans.pairing import Pair, Pairing
from app.training.plans.rules import HORIZON_DAYS
from app.training.values import Json


@dataclass(frozen=True)
class Audit:
    id_seed: str
    outlook: Outlook
    pairing: Pairing  # up to the end of the plan
    past: InjuryHistory
    excused: dict[str, str]
    questions: dict[str, Question]

    @cached_property
    def anomalies(self) -> dict[str, Anomaly]:
        """By id. Those from before the followed days have lapsed."""
        pairing = within(self.pairing, followed_since(self.outlook.situation.today))
        found = anomalies(pairing, self.outlook.situation, self.past, self.excused)
        return {anomaly_id(self.id_seed, each): each for each in found}

    def between(self, start: date, end: date) -> list[Pair]:
        return [each for each in self.pairing.pairs if start <= each.planned.day <= end]

    def state_of(self, pair: Pair) -> str:
        if pair.planned.id in self.outlook.review.blocked:
            return "blocked"
        return "excused" if pair.state == "missed" and pair.planned.id in self.excused else pair.state

    def unresolved(self, start: date, end: date = date.max) -> list[Json]:
        rows = (self.shown(id) for id, each in self.anomalies.items() if start <= each.day <= end)
        return [each for each in rows if each["state"] != "resolved"]

    def all_anomalies(self) -> list[Json]:
        """Those that stand, then those that were asked about and have closed, the latest first."""
        return [self.shown(id) for id in dict.fromkeys([*self.anomalies, *reversed(self.questions)])]

    def shown(self, id: str) -> Json:
        question, standing = self.questions.get(id), id in self.anomalies
        anomaly = self.anomalies[id] if standing else self.questions[id].anomaly
        answer = question and question.answer
        lapsed = anomaly.day < followed_since(self.outlook.situation.today)
        return {
            "id": id,
            "date": anomaly.day,
            "kind": anomaly.kind,
            "state": "resolved" if answer or not standing else "asked" if question else "open",
            "message": anomaly.message,
            "workout_id": anomaly.workout_id,
            "answer": answer,
            "closed_by": None if answer or standing else "age" if lapsed else "later_data",
        }


def followed_since(today: date) -> date:
    return today - timedelta(days=rules.FOLLOWED_DAYS - 1)


async def audit_plan(person: Person, outlook: Outlook, start: date = date.max) -> Audit:
    """Of the followed days, or from an earlier `start`. It calls no provider."""
    store, situation = person.store, outlook.situation
    start = min(start, followed_since(situation.today))
    pairing = await pair_with_done(person, situation, start, situation.today + timedelta(days=HORIZON_DAYS))
    await add_notices(person, start, situation.today)
    past = InjuryHistory(
        gate=situation.gate,
        calendar=situation.calendar,
        injuries=(await store.read(INJURIES)).known,
        past_restrictions=await store.read(PAST_RESTRICTIONS),
        hard=frozenset(each.workout.id for each in outlook.load.last(rules.FOLLOWED_DAYS) if each.hard),
    )
    short_days = {each.planned.day for each in pairing.pairs if falls_short(each)}
    verdicts = {day: (await store.derived(readiness_on, day)).verdict for day in short_days}
    excused = excuses(pairing.pairs, past, verdicts)
    return Audit(await id_seed(store), outlook, pairing, past, excused, await store.read(QUESTIONS))
