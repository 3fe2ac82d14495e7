"""What the app needs of the things that we write. The server stores anything, and a bad item can break the app."""

from collections import Counter
from datetime import date
from typing import Annotated, Any, Literal, NotRequired, TypedDict

from pydantic import AfterValidator, Field, TypeAdapter, ValidationError

from app.errors import BadInput
from app.providers.fields import as_dict, objects
from app.providers.opengym.api.document import MAX_NOTE_LENGTH, MAX_WARMUPS, ids_in, workout_key
from app.providers.opengym.api.exercises import BODY_PARTS
from app.training.schedule import REST
from app.training.values import Json

_UNTOUCHABLE = ("unit", "unitSet", "resetAt", "resetIds", "deleted", "edited", "_rev", "_wid", "_wids")

_Text = Annotated[str, Field(min_length=1)]
_Note = Annotated[str, Field(max_length=MAX_NOTE_LENGTH)]
_Day = Annotated[str, AfterValidator(date.fromisoformat)]
_Amount = Annotated[float, Field(ge=0, le=100_000, allow_inf_nan=False)]
_Count = Annotated[int, Field(ge=1, le=100_000)]
_Time = Annotated[int, Field(gt=0)]


class _Row(TypedDict):
    done: bool
    w: NotRequired[_Amount]
    r: NotRequired[_Amount]
    sec: NotRequired[_Amount]
    min: NotRequired[_Amount]
    speed: NotRequired[_Amount]
    rir: NotRequired[Annotated[float, Field(ge=0, le=10, multiple_of=0.5)]]
    rpe: NotRequired[Annotated[float, Field(ge=6, le=10, multiple_of=0.5)]]


class _Entry(TypedDict):
    id: _Text
    sets: Annotated[list[_Row], Field(min_length=1)]
    target: dict[str, Any] | None
    note: NotRequired[_Note]


class _Workout(TypedDict):
    id: _Text
    d: _Day
    start: _Time
    end: _Time
    name: _Text
    routineIds: list[_Text]
    entries: Annotated[list[_Entry], Field(min_length=1)]
    prs: list[_Text]
    vol: Annotated[float, Field(ge=0, allow_inf_nan=False)]
    note: NotRequired[_Note]


class _Slot(TypedDict):
    id: _Text
    sets: _Count
    mode: NotRequired[Literal["reps", "time", "cardio"]]
    reps: NotRequired[_Count]
    repsMin: NotRequired[_Count]
    sec: NotRequired[_Count]
    min: NotRequired[_Amount]
    weight: NotRequired[_Amount]
    warmupSets: NotRequired[Annotated[int, Field(ge=0, le=MAX_WARMUPS)]]
    note: NotRequired[_Note]


class _Routine(TypedDict):
    id: _Text
    name: _Text
    ex: list[_Slot]


class _Custom(TypedDict):
    id: _Text
    n: _Text
    bp: Annotated[str, Field(pattern=f"^({'|'.join(BODY_PARTS)})$")]


class _WeighIn(TypedDict):
    d: _Day
    w: Annotated[float, Field(gt=0, le=2000)]
    t: _Time


_SHAPES: dict[str, TypeAdapter[Any]] = {
    "workouts": TypeAdapter(_Workout),
    "routines": TypeAdapter(_Routine),
    "customEx": TypeAdapter(_Custom),
    "bodyweight": TypeAdapter(_WeighIn),
}


def validate(before: Json, after: Json) -> None:
    """Refuse the faults that a write would add. Those that were there already are not ours to judge."""
    faults = [key for key in _UNTOUCHABLE if before.get(key) != after.get(key)]
    for name, shape in _SHAPES.items():
        old = {workout_key(each): each for each in objects(before.get(name))}
        for item in objects(after.get(name)):
            if (was := old.get(workout_key(item))) != item:
                faults += [f"{name}.{each}" for each in _faults(shape, item) - _faults(shape, was)]
    if faults := faults + list(_schedule_faults(after) - _schedule_faults(before)):
        raise BadInput(f"openGym could not use this, so nothing was sent. Check: {', '.join(sorted(set(faults)))}.")


def _faults(shape: TypeAdapter[Any], item: Json | None) -> Counter[str]:
    try:
        if item is not None:
            shape.validate_python(item, strict=True)
    except ValidationError as error:
        return Counter(".".join(step for step in each["loc"] if isinstance(step, str)) for each in error.errors())
    return Counter()


def _schedule_faults(state: Json) -> set[str]:
    known = {each for routine in objects(state.get("routines")) for each in ids_in(routine.get("id"))}
    week, dates = as_dict(state.get("week")).items(), as_dict(state.get("dayPlan")).items()
    return {f"week.{day}" for day, named in week if not named or not known.issuperset(ids_in(named))} | {
        f"dayPlan.{day}" for day, named in dates if not known.issuperset(set(ids_in(named)) - {REST})
    }
