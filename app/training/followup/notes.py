"""What the coach remembers: decisions, and how the athlete responded to training."""

from collections.abc import Sequence
from datetime import date
from typing import Literal

from app.training.followup import rules
from app.training.values import value

type DecisionStatus = Literal["active", "needs_review", "completed", "superseded", "cancelled"]
type Origin = Literal["chat", "phase", "proposal"]
type LoadIncrease = Literal["under_10_pct", "10_to_20_pct", "over_20_pct"]

_STEPS: tuple[LoadIncrease, ...] = ("under_10_pct", "10_to_20_pct", "over_20_pct")


@value
class Decision:
    id: str
    day: date
    text: str
    review_on: date
    reason: str | None = None
    outcome: str | None = None
    status: DecisionStatus = "active"
    origin: Origin = "chat"

    @property
    def is_live(self) -> bool:
        return self.status in ("active", "needs_review")

    def status_on(self, day: date) -> DecisionStatus:
        return "needs_review" if self.status == "active" and day >= self.review_on else self.status


def review_days(origin: Origin) -> int:
    return rules.PROPOSAL_REVIEW_DAYS if origin == "proposal" else rules.REVIEW_DAYS


@value
class Response:
    id: str
    day: date
    stimulus: str
    outcome: str
    tolerated: bool | None = None
    load_change_pct: float | None = None
    pattern: str | None = None


@value
class Tally:
    cases: int
    tolerated: int


def by_increase(responses: Sequence[Response]) -> dict[LoadIncrease, Tally]:
    """Rises in load, the smallest first. Empty until enough responses give both the change and how it went."""
    known = [
        (_step(change), each.tolerated)
        for each in responses
        if (change := each.load_change_pct) and change > 0 and each.tolerated is not None
    ]
    if len(known) < rules.NUMBERED_RESPONSES:
        return {}
    groups = {step: [tolerated for own, tolerated in known if own == step] for step in _STEPS}
    return {step: Tally(cases=len(group), tolerated=sum(group)) for step, group in groups.items() if group}


def tolerated_increase(tallies: dict[LoadIncrease, Tally]) -> LoadIncrease | None:
    enough = {step: each for step, each in tallies.items() if each.cases >= rules.GROUP_CASES}
    return next((s for s, each in reversed(enough.items()) if each.tolerated / each.cases >= rules.GROUP_SUCCESS), None)


def _step(change_pct: float) -> LoadIncrease:
    return _STEPS[(change_pct >= rules.SMALL_STEP_PCT) + (change_pct > rules.MEDIUM_STEP_PCT)]
