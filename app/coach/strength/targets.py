"""The next targets that the athlete has approved."""

from app.training.strength.history import LiftHistory
from app.training.strength.progression import Progression
from app.training.values import value
from app.vault.records import Record


@value
class ApprovedTarget:
    after: str  # the id of the lift's latest workout at the time
    weight_kg: float | None
    reps: int

    def approves(self, lift: LiftHistory, due: Progression) -> bool:
        """It holds until the lift is done again."""
        return (self.after, self.weight_kg, self.reps) == (lift.performances[-1].workout_id, due.weight_kg, due.reps)


TARGETS = Record("approved_targets", dict[str, ApprovedTarget])  # by exercise id
