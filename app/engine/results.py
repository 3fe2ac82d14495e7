"""The form of an answer: compact JSON without unknowns, small enough for a chat."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import fields, is_dataclass
from datetime import date, datetime, time
from typing import Any

from app.training.values import Json

MAX_RESULT_BYTES = 48_000
LIST_BYTES = 40_000  # leaves room for what stands around a list
_SCALARS = frozenset({str, int, float, bool})
_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), allow_nan=False).encode


def plain(node: Any) -> Any:
    """JSON's own types only, with every None left out."""
    if type(node) in _SCALARS:
        return node
    if isinstance(node, dict):
        return {key: plain(each) for key, each in node.items() if each is not None}
    if isinstance(node, list | tuple):
        return [plain(each) for each in node]
    if isinstance(node, datetime):
        return node.isoformat(timespec="minutes")
    if isinstance(node, date):
        return node.isoformat()
    if isinstance(node, time):
        return f"{node:%H:%M}"
    if is_dataclass(node):
        return plain({each.name: getattr(node, each.name) for each in fields(node)})
    return node


def compact(node: Any) -> str:
    return _encode(plain(node))


def rows_that_fit(rows: Iterable[Json], room: int = LIST_BYTES) -> list[Json]:
    """The first rows that fit in a result, and always at least one."""
    kept: list[Json] = []
    for row in rows:
        room -= len(compact(row).encode()) + 1
        if room < 0 and kept:
            break
        kept.append(row)
    return kept


def rendered(result: Json) -> str:
    """A result's text. Lists with a cursor cut themselves; this is the net under all others, and says what it cut."""
    result = plain(result)
    if "findings" in result:
        result["findings"] = list(_said_once(result["findings"]))
    while len((text := _encode(result)).encode()) > MAX_RESULT_BYTES:
        name, longest = max(_lists(result, "result"), key=lambda each: (len(each[1]) > 1, len(compact(each[1]))))
        del longest[len(longest) // 2 :]
        result["truncated"] = f"'{name}' was too long and is cut to its first {len(longest)}. Ask for less at a time."
    return text


def _lists(node: Any, name: str) -> Iterable[tuple[str, list[Any]]]:
    if isinstance(node, list) and node:
        yield name, node
        for each in node:
            yield from _lists(each, name)
    elif isinstance(node, dict):
        for key, each in node.items():
            yield from _lists(each, key)


def _said_once(findings: Iterable[Json]) -> Iterator[Json]:
    """Each item keeps its finding, but words that an earlier item has had only point to it."""
    first: dict[tuple[str | None, ...], str | None] = {}
    for each in findings:
        item = first.setdefault((each["code"], each.get("message"), each.get("fix")), each.get("item"))
        yield (
            each
            if item == each.get("item")
            else each | {key: f"As for {item}." for key in ("message", "fix") if key in each}
        )
