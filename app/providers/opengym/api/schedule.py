"""Which routine falls on which day: a fixed week, single dates, and a queue that is worked through in order."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date, timedelta

from app.providers.fields import as_dict, dig, identifier, objects, text
from app.providers.opengym.api.document import amount, day_of, id_of, ids_in, routine_id, routines_of
from app.providers.opengym.api.gym import GymDocument
from app.training.schedule import REST, Queue, Schedule
from app.training.values import Json


def read_schedule(gym: GymDocument) -> Schedule:
    stored, routines = as_dict(gym.state.get("week")), gym.routines
    week = {
        weekday: tuple(routine_id(key) for key in ids_in(stored.get(_week_key(weekday))) if key in routines)
        for weekday in range(7)
    }
    dates = {day: REST if key == REST else routine_id(key) for day, key in day_plan(gym.state).items()}
    return Schedule(week={day: ids for day, ids in week.items() if ids}, dates=dates, queue=_read_queue(gym))


def routine_keys(state: Json) -> set[str]:
    return {id_of(each) for each in objects(state.get("routines"))}


def day_plan(state: Json, since: date = date.min) -> dict[date, str]:
    """The key of each date's routine, or REST. A date whose routine has been deleted is left out."""
    known = {REST, *routine_keys(state)}
    dates = ((day_of(day), identifier(key)) for day, key in as_dict(state.get("dayPlan")).items())
    return {day: key for day, key in dates if day and day >= since and key and key in known}


def set_weekdays(gym: GymDocument, days: Mapping[int, Sequence[str]], today: date) -> None:
    """Put the person on a fixed week. That ends a running rotation, though not a queue that a planner made."""
    week = gym.open_map("week")
    for weekday, ids in days.items():
        if ids:
            week[_week_key(weekday)] = [gym.routine(id)["id"] for id in ids]
        else:
            week.pop(_week_key(weekday), None)
    gym.state["scheduleMode"] = "week"
    if _repeats(gym):
        _unpin(gym, today)
        gym.state["queue"] = None


def set_date(gym: GymDocument, day: date, routine: str | None) -> None:
    """Put a routine or REST on one date. None hands the date back to the week or the queue."""
    if routine:
        gym.open_map("dayPlan")[day.isoformat()] = REST if routine == REST else gym.routine(routine)["id"]
    else:
        as_dict(gym.state.get("dayPlan")).pop(day.isoformat(), None)


def unschedule(gym: GymDocument, key: str) -> None:
    """Take a deleted routine off the week and the dates. The app's queue skips ids that it does not know."""
    week, dates = as_dict(gym.state.get("week")), as_dict(gym.state.get("dayPlan"))
    for weekday in [weekday for weekday, named in week.items() if key in ids_in(named)]:
        week[weekday] = [each for each in ids_in(week[weekday]) if each != key]
        if not week[weekday]:
            del week[weekday]
    for day in [day for day, named in dates.items() if named == key]:
        del dates[day]


def advance_rotation(gym: GymDocument, workout: Json, today: date, now_ms: int) -> None:
    """Start the rotation's next pass if this workout has completed the running one."""
    queue, keys, routines = _read_queue(gym), _queued(gym), gym.routines
    sequence = [key for key in ids_in(dig(gym.state, "rotation", "sequence")) if key in routines]
    covered = [key for key in keys if key in routines_of(workout)]
    shifts = [sequence[place:] + sequence[:place] for place in range(len(sequence))]
    if not (queue and queue.repeats and covered and keys in shifts) or queue.undone:
        return
    of_the_pass = [workout] + [
        each
        for each in gym.items("workouts")
        if (day_of(each.get("d")) or date.min) >= (queue.starts_on or today) and set(keys) & set(routines_of(each))
    ]
    _unpin(gym, today)
    running, rotation = gym.state["queue"], gym.state["rotation"]
    running.update(
        ids=shifts[(sequence.index(covered[-1]) + 1) % len(sequence)],
        since=max(now_ms, *(int(amount(each.get("start"))) + 1 for each in of_the_pass)),
        startsOn=(max(day_of(each.get("d")) or today for each in of_the_pass) + timedelta(days=1)).isoformat(),
        label=rotation.get("label"),
    )
    running.pop("strict", None)


def _week_key(weekday: int) -> str:
    return str((weekday + 1) % 7)  # openGym counts from Sunday


def _queued(gym: GymDocument) -> list[str]:
    routines = gym.routines
    return [key for key in ids_in(dig(gym.state, "queue", "ids")) if key in routines]


def _repeats(gym: GymDocument) -> bool:
    rotation = dig(gym.state, "rotation", "id")
    return rotation is not None and dig(gym.state, "queue", "rotationId") == rotation


def _unpin(gym: GymDocument, today: date) -> None:
    dates, queued = as_dict(gym.state.get("dayPlan")), ids_in(dig(gym.state, "queue", "ids"))
    for day in [day for day, named in dates.items() if named in queued and day >= today.isoformat()]:
        del dates[day]


def _read_queue(gym: GymDocument) -> Queue | None:
    keys, queue, routines = _queued(gym), as_dict(gym.state.get("queue")), gym.routines
    credits = Counter(
        key
        for workout in (gym.items("workouts") if keys else ())
        for key in set(keys).intersection(routines_of(workout))
        if _counts_for_queue(queue, workout, routines[key])
    )
    sessions = tuple((routine_id(key), keys[: place + 1].count(key) <= credits[key]) for place, key in enumerate(keys))
    starts_on, label = day_of(queue.get("startsOn")), text(queue.get("label"))
    return Queue(sessions=sessions, starts_on=starts_on, label=label, repeats=_repeats(gym)) if sessions else None


def _counts_for_queue(queue: Json, workout: Json, routine: Json) -> bool:
    if amount(workout.get("start")) >= amount(queue.get("since")):
        return True
    in_time = (text(workout.get("d")) or "") >= (text(queue.get("startsOn")) or "")
    return not queue.get("strict") and in_time and routine.get("name") in str(workout.get("name")).split(" + ")
