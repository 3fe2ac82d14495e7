"""A person's one JSON document, what its server can do, and the app's ways with numbers, dates and ids."""

import math
from collections.abc import Iterator
from dataclasses import field
from datetime import date, datetime

from app.errors import Unavailable
from app.providers.fields import as_dict, dig, identifier, number, objects, text
from app.training.ids import derived_id
from app.training.values import Json, value

MAX_NOTE_LENGTH = 500
MAX_WARMUPS = 5
MAX_SETS = 50  # a bound on whatever the document says
_STAMPED_LISTS = ("routines", "workouts", "customEx", "equipProfiles", "gymCards")
_STAMPED_MAPS = ("dbLoad", "dumbbells", "dayNotes", "plates", "loadKind", "balanceOverrides")


@value
class Document:
    state: Json | None = field(repr=False)  # None until the app has synced once
    rev: int | None = None

    @property
    def revision(self) -> Json:
        return {"rev": self.rev, "wid": dig(self.state, "_wid")}

    @property
    def content(self) -> Json:
        """A missing profile is never taken for an empty one."""
        if not self.state:
            raise Unavailable(
                "openGym has no data for this person yet. They should open the app once, signed in, so that it syncs."
            )
        return self.state

    @property
    def read_only(self) -> str | None:
        """Why writing would not be safe. No route tells the version, so this goes by what the document has."""
        if self.rev is None:
            return (
                "This openGym is older than 1.3.6 and cannot notice two writes at once, so Spotter only reads it. "
                "The host can upgrade it to 1.3.10 or later."
            )
        if not dig(self.state, "_wid"):
            return (
                "This openGym is older than 1.3.10, where deleted things can come back, so Spotter only reads it. "
                "If it has been upgraded, the person should change anything in the app once."
            )
        return None


def highest_stamp(state: Json) -> int:
    """It lies in the future if some device's clock is fast."""
    return int(max(abs(amount(each)) for each in _stamps(state)))


def _stamps(state: Json) -> Iterator[object]:
    yield from (state.get("_ts"), dig(state, "unitSet", "at"), state.get("resetAt"))
    yield from as_dict(state.get("edited")).values()
    for tombstones in as_dict(state.get("deleted")).values():
        yield from as_dict(tombstones).values()
    for item in (each for name in _STAMPED_LISTS for each in objects(state.get(name))):
        yield from (item.get("_ts"), *as_dict(item.get("_f")).values())
    yield from (dig(each, "_ts") for name in _STAMPED_MAPS for each in as_dict(state.get(name)).values())
    yield from (each.get("t") for name in ("bodyweight", "measurements") for each in objects(state.get(name)))


def ids_in(node: object) -> list[str]:
    """A list of ids, where old data has a bare one."""
    return [found for each in (node if isinstance(node, list) else [node]) if (found := identifier(each))]


def id_of(item: Json) -> str:
    return identifier(item.get("id")) or ""


def amount(node: object) -> float:
    """A number as the app's rules take it: 0 where there is none."""
    return int_if_whole(number(node) or 0)


def int_if_whole(figure: float) -> float:
    return int(figure) if figure == int(figure) else figure


def round_half_up(figure: float) -> int:
    """JavaScript's rounding, where a half goes up."""
    return math.floor(figure + 0.5)


def round_tenth(figure: float) -> float:
    return int_if_whole(round_half_up(figure * 10) / 10)


def milliseconds(moment: datetime) -> int:
    return round(moment.timestamp() * 1000)


def day_of(node: object) -> date | None:
    try:
        day = date.fromisoformat(text(node) or "")
    except ValueError:
        return None
    return day if 1900 <= day.year <= 2200 else None


def workout_key(workout: Json) -> str:
    """Very old workouts have no id, and the app then knows them by date and start."""
    return id_of(workout) or f"{workout.get('d')}|{workout.get('start')}"


def workout_order(workout: Json) -> tuple[str, float]:
    return text(workout.get("d")) or "", amount(workout.get("start"))


def routines_of(workout: Json) -> list[str]:
    return ids_in(workout.get("routineIds")) or ids_in(workout.get("routineId"))


def routine_id(key: str) -> str:
    """Spotter's id for the routine that openGym knows by this key."""
    return derived_id("routine", f"opengym:{key}")
