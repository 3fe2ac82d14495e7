"""Fields that a newer release has added to a record. This one ignores them, and must not erase them when it writes."""

from collections.abc import Callable
from typing import Any

_NAMING_FIELDS = ("id", "key", "exercise_id", "name")


def carry_over(stored: Any, understood: Any, new: Any) -> Any:
    """`new`, with whatever `stored` has beyond what this release `understood` of it. All three are JSON."""
    if isinstance(stored, dict) and isinstance(understood, dict) and isinstance(new, dict):
        unknown = {key: each for key, each in stored.items() if key not in understood}
        return unknown | {key: carry_over(stored.get(key), understood.get(key), each) for key, each in new.items()}
    if isinstance(stored, list) and isinstance(understood, list) and isinstance(new, list):
        earlier = _earlier_places(understood, new)
        return [
            carry_over(stored[earlier[place]], understood[earlier[place]], each) if place in earlier else each
            for place, each in enumerate(new)
        ]
    return new


def _earlier_places(old: list[Any], new: list[Any]) -> dict[int, int]:
    """Where each new item was before: unchanged, else under the same name, else nameless and changed in its place."""
    places: dict[int, int] = {}
    left = dict(enumerate(old))

    def pair_off(same: Callable[[int, int], bool]) -> None:
        for place in (each for each in range(len(new)) if each not in places):
            if (was := next((each for each in left if same(each, place)), None)) is not None:
                places[place] = was
                del left[was]

    pair_off(lambda was, now: old[was] == new[now])
    pair_off(lambda was, now: _name(old[was]) == _name(new[now]) and (was == now or _name(new[now]) is not None))
    return places


def _name(item: Any) -> Any:
    return next((item[key] for key in _NAMING_FIELDS if item.get(key)), None) if isinstance(item, dict) else None
