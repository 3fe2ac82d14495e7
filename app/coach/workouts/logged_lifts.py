"""One workout's lifts beside their histories: the records that it set, and the sets that are in doubt."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from app.coach.strength.personal_records import records_set_in
from app.coach.strength.situation import body_weight_kg
from app.coach.wording import set_in_words
from app.records.exercises import catalogue_of
from app.records.lifts import lifts_around
from app.training.exercises import Catalogue
from app.training.findings import Finding, warning
from app.training.strength.doubts import Doubt
from app.training.strength.history import LiftHistory
from app.training.units import Units
from app.training.values import Json
from app.training.workouts import Lift, Set, Workout
from app.vault.reading import Reader

_FIX = (
    "Ask whether it is a typo or the wrong unit. Correct it with log_workout's edit_sets, or mark it confirmed there."
)
_CONSEQUENCES = {
    "implausible_set": "It is saved, but counts for no record, 1RM, progression or limit.",
    "large_change": "It is saved, but no prescription rests on it until it is repeated.",
}


@dataclass(frozen=True)
class LoggedLifts:
    workout: Workout
    catalogue: Catalogue
    histories: Mapping[str, LiftHistory]  # of its lifts, by exercise id
    body_kg: float | None = None

    def records(self, units: Units) -> list[Json]:
        return records_set_in(self.workout.id, self.histories.values(), self.body_kg, units)

    def doubtful(self, lift: Lift) -> list[Set]:
        found = self.histories.get(self.catalogue.place(lift).id)
        return [each.set for each in self._doubts(found) if each.kind == "implausible_set"] if found else []

    def findings(self, units: Units) -> Iterator[Finding]:
        """One for each lift, about its most doubted set."""
        for lift in self.histories.values():
            if doubts := self._doubts(lift):
                done, kind, best = doubts[0].set, doubts[0].kind, doubts[0].best
                beyond = (
                    f"their best in any other workout, {set_in_words(best, units)}" if best else "what anyone lifts"
                )
                message = f"{set_in_words(done, units)} is far beyond {beyond}. {_CONSEQUENCES[kind]}"
                yield warning(kind, lift.name, message, _FIX)

    def understood(self) -> dict[str, str] | None:
        """The names that are not the one their lift goes by."""
        placed = {each.name: self.histories.get(self.catalogue.place(each).id) for each in self.workout.lifts}
        return {name: it.name for name, it in placed.items() if it and name.casefold() != it.name.casefold()} or None

    def left_out_of(self, before: Workout) -> list[str] | None:
        """The names of the exercises that an earlier version of the workout had, and this one lacks."""
        kept = {self.catalogue.place(each).id for each in self.workout.lifts}
        names = (each.name for each in before.lifts if self.catalogue.place(each).id not in kept)
        return list(dict.fromkeys(names)) or None

    def _doubts(self, lift: LiftHistory) -> list[Doubt]:
        return [each for done in lift.logged if done.workout_id == self.workout.id for each in done.doubts]


async def lifts_in(reader: Reader, workout: Workout) -> LoggedLifts:
    catalogue = await catalogue_of(reader)
    if not workout.lifts:
        return LoggedLifts(workout, catalogue, {})
    return LoggedLifts(workout, catalogue, await lifts_around(reader, workout), await body_weight_kg(reader))
