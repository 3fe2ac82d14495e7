"""The shape of a reply: keys and types, never values. A key or a step of a path that may be data is masked."""

import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from urllib.parse import unquote, urlsplit

_MAX_LINES, _DEEPEST = 600, 12
_DATE = re.compile(r"\d{4}-\d\d(-\d\d.*)?")
# As programmers write them: restTime, _created_at, zone1Floor, v2, WELLNESS_RESTING_HEART_RATE.
_FIELD = re.compile(
    r"_*[a-z][A-Za-z_]*|(?=.*[A-Z]|.*_.*_)[a-z][A-Za-z_]*\d{1,2}[A-Za-z_]*|[a-z]{1,2}\d[a-z]{0,3}|[A-Z]+(_[A-Z]+)+"
)
_STEP = re.compile(r"[A-Za-z][A-Za-z_.-]*|v\d|")
_NAMING_KEY = re.compile(r"n|_?id|.*(Id|Name)|(user|first_|last_|workout_)?name|title|label")
_TYPES = {str: "string", int: "integer", float: "number", bool: "boolean", type(None): "null"}


def masked_path(url: str, names: Collection[str]) -> str:
    """Without the host and the query. `names` are in lower case."""
    steps = map(unquote, urlsplit(url).path.split("/"))
    return "/".join(
        "<name>" if step.lower() in names else step if _STEP.fullmatch(step) else _mask(step) for step in steps
    )


def shape(bodies: Sequence[bytes], names: Collection[str]) -> list[str]:
    """A line for each field, with every type that it has in any of the replies or any item of a list."""
    types: dict[str, set[str]] = defaultdict(set)
    for body in bodies:
        try:
            node = json.loads(body)
        except (ValueError, RecursionError):
            types[""].add("not JSON" if body else "no body")
            continue
        for path, kind in _leaves(node, "", {*names, *_named_in(node)}):
            types[path].add(kind)
    lines = [f"{path or '(whole reply)'}: {' | '.join(sorted(kinds))}" for path, kinds in sorted(types.items())]
    return lines[:_MAX_LINES] + ([f"and {len(lines) - _MAX_LINES} more"] if len(lines) > _MAX_LINES else [])


def _leaves(node: object, path: str, names: Collection[str], depth: int = _DEEPEST) -> Iterator[tuple[str, str]]:
    if not isinstance(node, dict | list):
        yield path, _TYPES[type(node)]
    elif not node or depth == 0:
        yield path, ("" if node else "empty ") + ("object" if isinstance(node, dict) else "list")
    elif isinstance(node, list):
        for each in node:
            yield from _leaves(each, f"{path}[]", names, depth - 1)
    else:
        fields = _fields(node, names)
        for key, each in node.items():
            step = key if key in fields else _mask(key)
            yield from _leaves(each, f"{path}.{step}" if path else step, names, depth - 1)


def _fields(node: dict[str, object], names: Collection[str]) -> set[str]:
    """None of the keys of a table, which shows by keys that are no fields or by rows that are all alike."""
    fields = {key for key in node if len(key) <= 60 and _FIELD.fullmatch(key) and key.lower() not in names}
    rows = {frozenset(each) if isinstance(each, dict) else frozenset() for each in node.values()}
    alike = len(node) > 1 and len(rows) == 1 and rows.pop() - {"data", "links"}  # those are relationships
    return set() if alike or len(fields) <= len(node) / 2 else fields


def _named_in(node: object, depth: int = _DEEPEST) -> Iterator[str]:
    """The ids and names that a reply states, since it may use them as keys too."""
    pairs = node.items() if isinstance(node, dict) else enumerate(node) if isinstance(node, list) else ()
    for key, each in pairs if depth else ():
        if isinstance(each, str) and isinstance(key, str) and _NAMING_KEY.fullmatch(key):
            yield each.lower()
        else:
            yield from _named_in(each, depth - 1)


def _mask(word: str) -> str:
    return "<date>" if _DATE.fullmatch(word) else "<id>" if re.search(r"\d", word) else "<key>"
