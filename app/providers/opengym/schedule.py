"""Which routine falls on which day: a fixed week, single dates, and a queue that is worked through in order."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import field
from datetime import date, timedelta
from typing import Literal

from app.providers.fields import dig, identifier, text
from app.providers.opengym.document import amount, day_of, ids_in, mapping, routine_id, routines_of
from app.providers.opengym.gym import Gym
from app.training.values import Json, value

REST = "rest"

type PlannedBy = Literal["rest_override", "override", "pinned", "queue", "weekday", "rest"]


@value
class Queue:
    sessions: tuple[tuple[str, bool], ...]  # a routine, and whether it is done
    starts_on: date | None = None
    label: str | None = None
    repeats: bool = False  # the app refills it from the rotation

    @property
    def undone(self) -> list[str]:
        return [routine for routine, done in self.sessions if not done]


@value
class Schedule:
    """Routines go by Spotter's ids, and all of them exist."""

    week: dict[int, tuple[str, ...]] = field(default_factory=dict)  # Monday is 0
    dates: dict[date, str] = field(default_factory=dict)  # a routine, or REST
    queue: Queue | None = None

    def on(self, day: date, today: date) -> tuple[list[str], PlannedBy]:
        named, weekly = self.dates.get(day), list(self.week.get(day.weekday(), ()))
        queued = [routine for routine, _ in self.queue.sessions] if self.queue else []
        if named == REST:
            return [], "rest_override"
        if named and named not in queued:
            return [named], "override"
        others = [each for each in weekly if each not in queued]
        if self.queue and named in self.queue.undone and day >= today:
            return [str(named), *others], "pinned"
        if self.queue and self.queue.undone and day == max(today, self.queue.starts_on or today):
            following = self.unpinned(today)[:1]
            if following:
                return [*following, *others], "queue"
            weekly = others
        return weekly, "weekday" if weekly else "rest"

    def pinned_to(self, routine: str, today: date) -> date | None:
        return min((day for day, named in self.dates.items() if named == routine and day >= today), default=None)

    def unpinned(self, today: date) -> list[str]:
        return [each for each in (self.queue.undone if self.queue else []) if not self.pinned_to(each, today)]


def read_schedule(gym: Gym) -> Schedule:
    stored, routines = mapping(gym.state.get("week")), gym.routines
    week = {
        weekday: tuple(routine_id(key) for key in ids_in(stored.get(_week_key(weekday))) if key in routines)
        for weekday in range(7)
    }
    dates = {
        day: REST if key == REST else routine_id(key)
        for written, named in mapping(gym.state.get("dayPlan")).items()
        if (day := day_of(written)) and (key := identifier(named)) and (key == REST or key in routines)
    }
    return Schedule(week={day: ids for day, ids in week.items() if ids}, dates=dates, queue=_read_queue(gym))


def set_weekdays(gym: Gym, days: Mapping[int, Sequence[str]], today: date) -> None:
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


def set_date(gym: Gym, day: date, routine: str | None) -> None:
    """Put a routine or REST on one date. None hands the date back to the week or the queue."""
    if routine:
        gym.open_map("dayPlan")[day.isoformat()] = REST if routine == REST else gym.routine(routine)["id"]
    else:
        mapping(gym.state.get("dayPlan")).pop(day.isoformat(), None)


def unschedule(gym: Gym, key: str) -> None:
    """Take a deleted routine off the week and the dates. The app's queue skips ids that it does not know."""
    week, dates = mapping(gym.state.get("week")), mapping(gym.state.get("dayPlan"))
    for weekday in [weekday for weekday, named in week.items() if key in ids_in(named)]:
        week[weekday] = [each for each in ids_in(week[weekday]) if each != key]
        if not week[weekday]:
            del week[weekday]
    for day in [day for day, named in dates.items() if named == key]:
        del dates[day]


def refill(gym: Gym, workout: Json, today: date, now_ms: int) -> None:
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


def _queued(gym: Gym) -> list[str]:
    routines = gym.routines
    return [key for key in ids_in(dig(gym.state, "queue", "ids")) if key in routines]


def _repeats(gym: Gym) -> bool:
    rotation = dig(gym.state, "rotation", "id")
    return rotation is not None and dig(gym.state, "queue", "rotationId") == rotation


def _unpin(gym: Gym, today: date) -> None:
    dates, queued = mapping(gym.state.get("dayPlan")), ids_in(dig(gym.state, "queue", "ids"))
    for day in [day for day, named in dates.items() if named in queued and day >= today.isoformat()]:
        del dates[day]


def _read_queue(gym: Gym) -> Queue | None:
    keys, queue, routines = _queued(gym), mapping(gym.state.get("queue")), gym.routines
    credits = Counter(
        key
        for workout in (gym.items("workouts") if keys else ())
        for key in set(keys).intersection(routines_of(workout))
        if _credits(queue, workout, routines[key])
    )
    sessions = tuple((routine_id(key), keys[: place + 1].count(key) <= credits[key]) for place, key in enumerate(keys))
    starts_on, label = day_of(queue.get("startsOn")), text(queue.get("label"))
    return Queue(sessions=sessions, starts_on=starts_on, label=label, repeats=_repeats(gym)) if sessions else None


def _credits(queue: Json, workout: Json, routine: Json) -> bool:
    if amount(workout.get("start")) >= amount(queue.get("since")):
        return True
    in_time = (text(workout.get("d")) or "") >= (text(queue.get("startsOn")) or "")
    return not queue.get("strict") and in_time and routine.get("name") in str(workout.get("name")).split(" + ")
