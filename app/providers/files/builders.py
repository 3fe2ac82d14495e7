"""Workouts while their rows are being gathered, in whatever order those come."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from app.providers import fields
from app.providers.files.table import CsvRow
from app.training.exercise_names import is_assisted
from app.training.workouts import Lift, Recording, Set, sport_of_exercises

_NOT_ASSISTED = re.compile(r"\(?\b(weighted|body ?weight)\b\)?", re.IGNORECASE)


@dataclass(slots=True)
class LiftBuilder:
    name: str
    superset: str | None
    sets: list[Set] = field(default_factory=list)
    numbers: list[int | None] = field(default_factory=list)
    notes: dict[str, None] = field(default_factory=dict)  # an ordered set: apps repeat a note on every row

    def add(self, done: Set, number: int | None = None) -> None:
        self.sets.append(done)
        self.numbers.append(number)

    def set_rest(self, seconds: float | None) -> None:
        if self.sets and seconds:
            self.sets[-1] = replace(self.sets[-1], rest_seconds=seconds)

    def named_sets(self) -> Iterator[tuple[str, Set]]:
        """A negative weight is help, which makes that set one of the assisted lift."""
        for done in self._in_order():
            if done.weight_kg is not None and done.weight_kg < 0:
                factor = None if done.volume_factor is None else 0.0
                yield _assisted(self.name), replace(done, weight_kg=-done.weight_kg, volume_factor=factor)
            else:
                yield self.name, done

    def build(self) -> Lift:
        note = fields.text("\n".join(self.notes), fields.NOTE_LENGTH)
        return Lift(name=self.name, sets=tuple(self.sets), superset=self.superset, note=note)

    def _in_order(self) -> tuple[Set, ...]:
        """Numbered sets by their numbers, unless these start again because the exercise was done twice."""
        places = {number: place for place, number in enumerate(self.numbers) if number is not None}
        if len(places) + self.numbers.count(None) < len(self.sets):
            return tuple(self.sets)
        numbered = (self.sets[places[number]] for number in sorted(places))
        return tuple(done if n is None else next(numbered) for done, n in zip(self.sets, self.numbers, strict=True))


@dataclass(slots=True)
class WorkoutBuilder:
    """One workout. Its first row says when it was."""

    first_row: CsvRow
    name: str | None = None
    notes: str | None = None
    duration_s: float | None = None
    lifts: dict[tuple[str, str | None], LiftBuilder] = field(default_factory=dict)

    def add_details(self, row: CsvRow) -> None:
        """Take what a row says of the workout as a whole. Strong says some of it on one row only."""
        self.name = self.name or row.name("title")
        self.notes = self.notes or row.note("workout_note")

    def lift(self, row: CsvRow, superset: str | None = None) -> LiftBuilder:
        """The lift that a row belongs to, which takes the row's note."""
        name = row.exercise()
        if (lift := self.lifts.get((name, superset))) is None:
            lift = self.lifts[name, superset] = LiftBuilder(name, superset)
        if note := row.note("note"):
            lift.notes[note] = None
        return lift

    def build_lifts(self) -> tuple[Lift, ...]:
        built: dict[tuple[str, str | None], LiftBuilder] = {}
        for lift in (each for each in self.lifts.values() if each.sets or each.notes):
            sets = list(lift.named_sets())
            for name in dict.fromkeys(name for name, _ in sets) or [lift.name]:
                built.setdefault((name, lift.superset), LiftBuilder(name, lift.superset)).notes |= lift.notes
            for name, done in sets:
                built[name, lift.superset].add(done)
        return tuple(each.build() for each in built.values())


def recording_of(app: str, key: str, lifts: tuple[Lift, ...], duration_s: float | None) -> Recording:
    """With all that follows from its sets, and as yet without a start."""
    sport = sport_of_exercises(lifts)
    # A watch times the run itself, not how long the app was open.
    cardio = [] if sport == "strength" else [each for lift in lifts for each in lift.sets]
    return Recording(
        source="import",
        app=app,
        key=key,
        sport=sport,
        duration_s=sum(each.seconds or 0 for each in cardio) or duration_s,
        distance_m=sum(each.distance_m or 0 for each in cardio) or None,
        lifts=lifts,
    )


def _assisted(name: str) -> str:
    return name if is_assisted(name) else " ".join([*_NOT_ASSISTED.sub(" ", name).split(), "(Assisted)"])
