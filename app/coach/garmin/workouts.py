"""The feed of Garmin's activities."""

from dataclasses import replace

from app.coach.workouts.recordings import WorkoutFeed, as_stored
from app.providers.contract import Batch
from app.providers.garmin import Garmin
from app.vault.reading import Draft


class ActivityFeed(WorkoutFeed):
    def __init__(self, garmin: Garmin) -> None:
        super().__init__("garmin", garmin, sees_old_edits=False)

    async def store(self, batch: Batch, draft: Draft) -> None:
        """The list has no RPE, and does not know which activities we sent, so both stay as they are stored."""
        stored = await as_stored(draft, "garmin", batch.recordings)
        arriving = tuple(
            replace(each, rpe=old.rpe, copy_of=old.copy_of) if (old := stored.get(each.key)) else each
            for each in batch.recordings
        )
        await super().store(replace(batch, recordings=arriving), draft)
