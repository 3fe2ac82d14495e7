"""Deleting anything by its id, whose prefix tells what it is."""

from collections.abc import Awaitable, Callable

from app.coach.body.bodyweight import delete_weigh_in
from app.coach.check_ins import delete_check_in
from app.coach.exercises.custom_exercises import delete_exercise
from app.coach.followup.remembering import delete_answer, delete_decision, delete_response
from app.coach.injuries.saving import delete_injury
from app.coach.planning.lifting_programs import delete_lifting_program
from app.coach.planning.programs import delete_program
from app.coach.planning.races import delete_race
from app.coach.planning.weeks import delete_planned
from app.coach.strength.gym_editing import delete_gym
from app.coach.strength.routine_editing import delete_routine
from app.coach.workouts.logbook import delete_workout
from app.engine.arguments import Arguments, Id
from app.engine.person import Person
from app.errors import BadInput
from app.training.values import Json

_DELETERS: dict[str, Callable[[Person, str, bool], Awaitable[Json]]] = {
    "workout": delete_workout,
    "injury": delete_injury,
    "checkin": delete_check_in,
    "gym": delete_gym,
    "routine": delete_routine,
    "weighin": delete_weigh_in,
    "exercise": delete_exercise,
    "decision": delete_decision,
    "response": delete_response,
    "anomaly": delete_answer,
    "planned": delete_planned,
    "race": delete_race,
    "program": delete_program,
    "lifting": delete_lifting_program,
}


class Deletion(Arguments):
    id: Id
    dry_run: bool = True


async def delete_item(person: Person, deletion: Deletion) -> Json:
    delete = _DELETERS.get(deletion.id.partition("_")[0])
    if delete is None:
        raise BadInput(f"Nothing has this id. Give one from an earlier result, of a {' or '.join(_DELETERS)}.")
    answer = await delete(person, deletion.id, deletion.dry_run)
    if deletion.dry_run:
        return answer | {"next": "Nothing is deleted yet. To delete, call again with dry_run false."}
    return answer
