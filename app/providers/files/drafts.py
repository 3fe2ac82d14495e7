"""Workouts while their rows are being gathered, in whatever order those come."""

from dataclasses import dataclass, field, replace

from app.providers import fields
from app.providers.files.table import Row
from app.training.workouts import Lift, Set

_NOTES_LENGTH = 2000


@dataclass(slots=True)
class LiftDraft:
    name: str
    superset: str | None
    sets: list[Set] = field(default_factory=list)
    numbers: list[int | None] = field(default_factory=list)
    notes: dict[str, None] = field(default_factory=dict)  # an ordered set: apps repeat a note on every row

    def add(self, done: Set, number: int | None = None) -> None:
        self.sets.append(done)
        self.numbers.append(number)

    def rest(self, seconds: float | None) -> None:
        if self.sets and seconds:
            self.sets[-1] = replace(self.sets[-1], rest_seconds=seconds)

    def finish(self) -> Lift:
        note = fields.text("\n".join(self.notes), _NOTES_LENGTH)
        return Lift(name=self.name, sets=self._in_order(), superset=self.superset, note=note)

    def _in_order(self) -> tuple[Set, ...]:
        """Numbered sets by their numbers, unless these start again because the exercise was done twice."""
        places = {number: place for place, number in enumerate(self.numbers) if number is not None}
        if len(places) + self.numbers.count(None) < len(self.sets):
            return tuple(self.sets)
        numbered = (self.sets[places[number]] for number in sorted(places))
        return tuple(done if n is None else next(numbered) for done, n in zip(self.sets, self.numbers, strict=True))


@dataclass(slots=True)
class Draft:
    """One workout. Its first row says when it was."""

    first: Row
    name: str | None = None
    notes: str | None = None
    duration_s: float | None = None
    lifts: dict[tuple[str, str | None], LiftDraft] = field(default_factory=dict)

    def describe(self, row: Row) -> None:
        """Take what a row says of the workout as a whole. Strong says some of it on one row only."""
        self.name = self.name or row.name("title")
        self.notes = self.notes or row.note("workout_note")

    def lift(self, row: Row, superset: str | None = None) -> LiftDraft:
        """The lift that a row belongs to, which takes the row's note."""
        name = row.exercise()
        if (lift := self.lifts.get((name, superset))) is None:
            lift = self.lifts[name, superset] = LiftDraft(name, superset)
        if note := row.note("note"):
            lift.notes[note] = None
        return lift
