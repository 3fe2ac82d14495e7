"""The log of what the chat changed. It knows no tool: an entry is a call's own words, shortened."""

from contextlib import suppress
from datetime import datetime
from typing import Any

from app.coach.person import Person
from app.coach.results import plain
from app.errors import SpotterError
from app.training.values import Json, value
from app.vault.reading import Draft
from app.vault.records import Record

PAGE_ENTRIES = 20
PAGES_KEPT = 25
_TEXT_CHARS = 400
_NO_CHANGE = ("dry_run", "repeated")
_UNTOLD = ("status", "id", "units", "dry_run", "findings", "next")
_SELF_EXPLAINING = ("name", "title", "exercise", "text")


@value
class Change:
    at: datetime
    tool: str
    status: str
    asked: str
    result: str


_COUNT = Record("change_count", int)
_PAGE = Record("changes", tuple[Change, ...])  # in pages, so that a write does not seal the whole log again


async def note(person: Person, tool: str, arguments: Json, answer: Json) -> None:
    """Log a call of a write tool, unless it changed nothing."""
    status = answer.get("status", "saved")
    if status in _NO_CHANGE:
        return
    change = Change(at=person.now(), tool=tool, status=status, asked=_summary(arguments), result=_summary(answer))

    async def apply(draft: Draft) -> None:
        [stored] = await draft.read_each([_COUNT])
        count = stored if isinstance(stored, int) else 0  # a damaged log starts again
        page = count // PAGE_ENTRIES
        [earlier] = await draft.read_each([_page(page)])
        kept = earlier if count % PAGE_ENTRIES and isinstance(earlier, tuple) else ()
        draft.put(_page(page), (*kept, change))
        draft.put(_COUNT, count + 1)

    with suppress(SpotterError):  # the write has happened, and must not be reported as failed
        await person.store.change(apply)


async def latest(person: Person, most: int = PAGE_ENTRIES * PAGES_KEPT) -> list[Change]:
    """Newest first."""
    last = (await person.store.read(_COUNT) - 1) // PAGE_ENTRIES
    wanted = range(last, max(-1, last - min(PAGES_KEPT, most // PAGE_ENTRIES + 2)), -1)
    pages = await person.store.read_each([_page(number) for number in wanted])
    return [change for page in pages if isinstance(page, tuple) for change in reversed(page)][:most]


async def clear(person: Person) -> None:
    async def apply(draft: Draft) -> None:
        draft.drop(_COUNT)
        for number in range(PAGES_KEPT):
            draft.drop(_page(number))

    await person.store.change(apply)


def _page(number: int) -> Record[tuple[Change, ...]]:
    """A ring: a new page takes the place of the oldest."""
    return _PAGE.at(str(number % PAGES_KEPT))


def _summary(told: Json) -> str:
    text = _in_words(plain(told), " · ")
    return text if len(text) <= _TEXT_CHARS else text[: _TEXT_CHARS - 1] + "…"


def _in_words(node: Any, separator: str = ", ") -> str:
    if isinstance(node, dict):
        return separator.join(_labelled(name, each) for name, each in node.items() if name not in _UNTOLD)
    if isinstance(node, list):
        return "; ".join(map(_in_words, node)) or "none"
    if isinstance(node, bool):
        return "yes" if node else "no"
    return str(node)


def _labelled(name: str, node: Any) -> str:
    if name in _SELF_EXPLAINING:
        return _in_words(node)
    return f"{name.replace('_', ' ')}{':' if isinstance(node, dict | list) else ''} {_in_words(node)}"
