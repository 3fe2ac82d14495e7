"""The log of what the chat changed. An entry is a shortened form of any tool's arguments and answer."""

from dataclasses import field, replace
from datetime import datetime
from typing import Any

from app.coach.account import grants, links
from app.coach.wording import clipped
from app.engine.person import Author, Person, WayIn
from app.engine.results import plain
from app.errors import NewerFormat
from app.records import undos
from app.training.ids import derived_id
from app.training.values import Json, value
from app.vault.reading import Draft, Reader
from app.vault.records import Record

PAGE_ENTRIES = 20
PAGES_KEPT = 25
MAX_KEPT = PAGE_ENTRIES * PAGES_KEPT
MAX_TEXT_CHARS = 400
_NO_CHANGE = ("dry_run", "repeated")
_LEFT_OUT = ("status", "id", "units", "dry_run", "findings", "next")
_SELF_EXPLAINING = ("name", "title", "exercise", "text")


@value
class Change:
    at: datetime
    tool: str
    status: str
    asked: str
    result: str
    id: str = ""  # `latest` gives one to an entry that was stored without
    item_id: str | None = None
    summary: str | None = None  # an earlier release's sentence
    sentences: dict[str, str] = field(default_factory=dict)  # by system of units, since the person can switch
    author: Author | None = None
    undone: bool = False
    undone_by: Author | None = None  # None if the person did it on their page
    undo_warnings: tuple[str, ...] = ()
    no_effect: bool = False  # the thing was already so, as when a correction is sent twice


CHANGE_COUNT = Record("change_count", int)
CHANGE_PAGE = Record("changes", tuple[Change, ...])  # so that a write does not seal the whole log again


async def author_of(person: Person, way_in: WayIn, credential_id: str) -> Author:
    if way_in == "link":
        names = {each.digest: each.name for each in await links.links_of(person)}
    else:
        names = {each.id: each.name for each in await grants.grants_of(person)}
    return Author(way_in=way_in, name=names.get(credential_id))


def of_call(id: str, at: datetime, tool: str, arguments: Json, answer: Json) -> Change:
    status, asked, result = answer.get("status", "saved"), _summarize(arguments), _summarize(answer)
    return Change(id=id, at=at, tool=tool, status=status, asked=asked, result=result, item_id=answer.get("id"))


async def note(person: Person, change: Change) -> None:
    """Log a call of a write tool, unless it changed nothing."""
    if change.status not in _NO_CHANGE:
        await person.store.change(lambda draft: add(draft, change))


async def add(draft: Draft, change: Change) -> None:
    count = await _count(draft)
    page = _page(count // PAGE_ENTRIES)
    [earlier] = await draft.read_each([page])
    if isinstance(earlier, NewerFormat):  # now, since the commit would fail as a whole
        raise NewerFormat(*earlier.args)
    kept = earlier if count % PAGE_ENTRIES and isinstance(earlier, tuple) else ()
    draft.put(page, (*kept, change))
    draft.put(CHANGE_COUNT, count + 1)
    await undos.remove_expired(draft, change.at)


async def mark_undone(draft: Draft, change: Change, by: Author | None, warnings: tuple[str, ...]) -> None:
    undone = replace(change, undone=True, undone_by=by, undo_warnings=warnings)
    await undos.remove(draft, change.id)
    for page, held in (await _pages(draft)).items():
        if change in held:
            draft.put(page, tuple(undone if each == change else each for each in held))


async def latest(person: Person, most: int = MAX_KEPT) -> list[Change]:
    """Newest first."""
    pages = await _pages(person.store, most // PAGE_ENTRIES + 2)
    return [_with_id(change) for page in pages.values() for change in reversed(page)][:most]


async def clear(person: Person) -> None:
    async def apply(draft: Draft) -> None:
        await undos.forget(draft)
        draft.drop(CHANGE_COUNT)
        for number in range(PAGES_KEPT):
            draft.drop(_page(number))

    await person.store.change(apply)


async def _pages(reader: Reader, most: int = PAGES_KEPT) -> dict[Record[tuple[Change, ...]], tuple[Change, ...]]:
    """Newest first, without any that is damaged."""
    last = (await _count(reader) - 1) // PAGE_ENTRIES
    wanted = [_page(number) for number in range(last, max(-1, last - min(PAGES_KEPT, most)), -1)]
    found = zip(wanted, await reader.read_each(wanted), strict=True)
    return {page: held for page, held in found if isinstance(held, tuple)}


async def _count(reader: Reader) -> int:
    """Where the log ends. If that is damaged, the page with the latest entry tells."""
    [stored] = await reader.read_each([CHANGE_COUNT])
    if isinstance(stored, NewerFormat):
        raise NewerFormat(*stored.args)
    if isinstance(stored, int):
        return stored
    pages = await reader.read_each([_page(number) for number in range(PAGES_KEPT)])
    readable = {number: held for number, held in enumerate(pages) if isinstance(held, tuple) and held}
    ends = [(held[-1].at, number * PAGE_ENTRIES + len(held)) for number, held in readable.items()]
    return MAX_KEPT + max(ends)[1] if ends else 0  # a whole turn more, since the ring may have gone round


def _with_id(change: Change) -> Change:
    return change if change.id else replace(change, id=derived_id("change", f"{change.at}{change.asked}"))


def _page(number: int) -> Record[tuple[Change, ...]]:
    """A ring: a new page takes the place of the oldest."""
    return CHANGE_PAGE.at(str(number % PAGES_KEPT))


def _summarize(fields: Json) -> str:
    return clipped(_in_words(plain(fields), " · "), MAX_TEXT_CHARS)


def _in_words(node: Any, separator: str = ", ") -> str:
    if isinstance(node, dict):
        return separator.join(_labelled(name, each) for name, each in node.items() if name not in _LEFT_OUT)
    if isinstance(node, list):
        return "; ".join(map(_in_words, node)) or "none"
    if isinstance(node, bool):
        return "yes" if node else "no"
    return str(node)


def _labelled(name: str, node: Any) -> str:
    if name in _SELF_EXPLAINING:
        return _in_words(node)
    return f"{name.replace('_', ' ')}{':' if isinstance(node, dict | list) else ''} {_in_words(node)}"
