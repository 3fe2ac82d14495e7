"""How each kind of record is restored, in the order of restoring. An export with any other kind is refused.

A kind that is not even exported is listed in `exporting.NOT_EXPORTED`, and a connector lists its own.
"""

from dataclasses import dataclass
from typing import Any

from app.coach.account import changes
from app.coach.body.nutrition import GOAL
from app.coach.restoring import connections, health, history, lifting, notes, planning
from app.coach.restoring.export_file import Naming
from app.coach.restoring.merging import RestoreStep, by_entry, by_key, by_source, only_if_new, whole
from app.engine.connections import CONNECTIONS
from app.engine.feeds import SYNC_PROGRESS
from app.engine.person import Services
from app.engine.writes import RECEIPTS
from app.records import activity_imports, imports, memory, plan, routines, weigh_ins
from app.records.check_ins import CHECK_INS
from app.records.chunked import Chunked
from app.records.details import DETAILS
from app.records.exercises import LISTED, OWN_EXERCISES, PREFERENCES
from app.records.fitness import DEVICES, THRESHOLDS
from app.records.gyms import GYMS
from app.records.injuries import INJURIES, REMOVED_TAGS, WAIVERS
from app.records.lifting_program import LIFTING_PROGRAM
from app.records.months import CORRECTIONS
from app.records.profile import PROFILE
from app.records.proposals import AUTOMATIC_KEYS, PROPOSALS
from app.records.published import COPIES
from app.records.recordings import HISTORY, HISTORY_INDEX
from app.records.undos import UNDO, UNDO_INDEX
from app.records.uploads import UPLOADS
from app.records.wellness import WELLNESS
from app.vault.records import Record


@dataclass(frozen=True)
class Kind(Naming):
    step: RestoreStep | None = None  # None: the file's record is checked, and then left behind


def _restored(record: Record[Any], step: RestoreStep, *path: str) -> Kind:
    return Kind(record, path, step)


def _rebuilt(chunked: Chunked[Any]) -> Kind:
    """Its index is made again as its chunks are stored."""
    assert chunked.index
    return Kind(chunked.index.record)


def _left_behind(record: Record[Any], *path: str) -> Kind:
    return Kind(record, path)


_KINDS = (
    _restored(CONNECTIONS, connections.add_connections),
    _restored(OWN_EXERCISES, lifting.add_own_exercises),
    _restored(PROFILE, health.add_profile),
    _restored(GOAL, whole("Nutrition goals")),
    # What was done and measured.
    _restored(CORRECTIONS, history.add_corrections),
    _restored(HISTORY.record, history.add_recordings, "source", "month"),
    _restored(DETAILS.record, by_entry(DETAILS, "Workouts’ laps and zones"), "source", "month"),
    _restored(imports.IMPORTS, history.add_imports),
    _restored(imports.IMPORTED_KEYS, history.add_parts_of_imports, "id"),
    _restored(imports.REPLACED, history.add_parts_of_imports, "id", "month"),
    _restored(activity_imports.ACTIVITY_IMPORTS, history.add_imports),
    _restored(activity_imports.FILE_VERSIONS, history.add_file_versions, "month"),
    _restored(weigh_ins.HIDDEN, history.add_hidden_weigh_ins),
    _restored(weigh_ins.WEIGH_INS.record, history.add_weigh_ins, "source", "year"),
    _restored(weigh_ins.GOALS, history.add_goal_weights),
    _restored(WELLNESS.record, by_entry(WELLNESS, "Days of sleep and recovery"), "source", "month"),
    _restored(CHECK_INS.record, by_entry(CHECK_INS, "Check-ins"), "month"),
    _restored(DEVICES, by_source()),
    _restored(THRESHOLDS, health.add_thresholds),
    _rebuilt(HISTORY),
    _rebuilt(DETAILS),
    _rebuilt(weigh_ins.WEIGH_INS),
    _rebuilt(WELLNESS),
    _left_behind(HISTORY_INDEX, "source"),  # made again too
    _restored(SYNC_PROGRESS, connections.add_last_syncs, "id"),
    # Injuries, and what the person has approved.
    _restored(INJURIES, health.add_injuries),
    _restored(memory.PAST_RESTRICTIONS, health.add_past_restrictions),
    _restored(WAIVERS, only_if_new("Approved exceptions")),
    _restored(REMOVED_TAGS, only_if_new("Exercises approved as safe")),
    _restored(routines.TARGETS, only_if_new("Approved progressions")),
    # Lifting.
    _restored(LISTED, lifting.add_listed),
    _restored(PREFERENCES, lifting.add_preferences),
    _restored(GYMS, lifting.add_gyms),
    _restored(routines.ROUTINES, lifting.add_routines),
    _restored(routines.APP_ROUTINES, by_source("Apps’ lists of routines")),
    _restored(routines.EXTRAS, by_key()),
    _restored(routines.GYM_APP_STATE, lifting.add_gym_app_state),
    _restored(LIFTING_PROGRAM, whole("Lifting programs")),
    # Planning and follow-up.
    _restored(plan.SETTINGS, planning.add_settings),
    _restored(plan.SEASON, planning.add_season),
    _restored(plan.EARLIER_PROGRAMS, planning.add_earlier_programs),
    _restored(plan.PLAN.record, planning.add_plan, "month"),
    _rebuilt(plan.PLAN),
    _restored(COPIES, planning.add_copies),
    _restored(PROPOSALS, notes.add_proposals),
    _restored(AUTOMATIC_KEYS, notes.add_automatic_keys),
    _restored(memory.QUESTIONS, notes.add_questions),
    _restored(memory.RESPONSES, by_key("Responses to training", memory.MAX_NOTES)),
    _restored(memory.DECISIONS, notes.add_decisions),
    _restored(memory.FORGOTTEN, notes.add_forgotten),
    # What happened in the old account, as opposed to what is the person's.
    _left_behind(RECEIPTS),
    _left_behind(UPLOADS),
    _left_behind(changes.CHANGE_COUNT),
    _left_behind(changes.CHANGE_PAGE, "id"),
    _left_behind(UNDO, "id"),
    _left_behind(UNDO_INDEX),
)


def kinds_of(services: Services) -> dict[str, Kind]:
    """By name."""
    kinds = list(_KINDS)
    for source, connector in services.all_connectors.items():
        kinds += [_restored(each, connections.of_app(source)) for each in connector.restored]
        kinds += map(_left_behind, connector.not_restored)
    return {each.record.name: each for each in kinds}
