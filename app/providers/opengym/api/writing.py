"""The safe write: a fresh read, the operation, a PUT against that revision, and a read to see that it holds."""

import asyncio
import json
from typing import Any

from app.engine.differences import Difference, differences
from app.errors import BadInput, NoReply, Unavailable
from app.providers.fields import as_list
from app.providers.opengym.api.client import TOO_LARGE, Client
from app.providers.opengym.api.document import Document
from app.providers.opengym.api.editing import Context, Editing, Operation
from app.providers.opengym.api.exercises import Library
from app.providers.opengym.api.omissions import null_removed_keys
from app.providers.opengym.api.validation import validate
from app.training.values import Json, value

MAX_DOCUMENT_BYTES = 5 << 20
_BOOKKEEPING = ("_ts", "_f", "_u", "_rev", "_wid", "_wids", "edited", "deleted", "undone", "t")
_MEDIA = ("media", "url")
_UNKNOWN = "The change may or may not be saved. Sending the same call again is safe: it cannot be saved twice."


@value
class Written:
    document: Document  # as read back; in a dry run, as it would be sent
    differences: tuple[Difference, ...]
    share_used: float  # of the size that the server takes


@value
class Prepared:
    state: Json
    body: bytes
    differences: tuple[Difference, ...]


def prepare(document: Document, operation: Operation, context: Context, library: Library) -> Prepared:
    """Without a `stamped` key, the server stamps the change for us, and open devices merge it like any other."""
    before = document.content
    if document.read_only:
        raise BadInput(document.read_only)
    editing = Editing(before, library, context)
    operation(editing)
    validate(before, editing.state)
    null_removed_keys(before, editing.state)
    editing.state["_ts"] = editing.stamp
    request = {"state": editing.state, "baseRev": document.rev, "baseWid": before["_wid"]}
    # The app cuts notes short in the middle of an emoji, and UTF-8 has no bytes for the half that is left.
    body = json.dumps(request, ensure_ascii=False, separators=(",", ":")).encode(errors="backslashreplace")
    changes = _changes(before, editing.state)
    if changes and len(body) > MAX_DOCUMENT_BYTES:
        raise BadInput(TOO_LARGE)
    return Prepared(state=editing.state, body=body, differences=changes)


async def write(client: Client, document: Document, prepared: Prepared, *, dry_run: bool) -> Written:
    """Raises `Stale` if another device wrote first. An operation that finds its work done sends nothing."""
    if prepared.differences and dry_run:
        document = Document(state=prepared.state, rev=document.rev)
    elif prepared.differences:
        document = await _put_and_verify(client, prepared)
    share = len(prepared.body) / MAX_DOCUMENT_BYTES
    return Written(document=document, differences=_shown(prepared.differences), share_used=share)


def _shown(changes: tuple[Difference, ...]) -> tuple[Difference, ...]:
    """Exercise media are never forwarded. A change to them is named, without what they hold."""
    return tuple(
        Difference(path=each.path)
        if any(step.partition("[")[0] in _MEDIA for step in each.path.split("."))
        else Difference(path=each.path, before=_without_media(each.before), after=_without_media(each.after))
        for each in changes
    )


def _without_media(node: Any) -> Any:
    if isinstance(node, dict):
        return {key: _without_media(each) for key, each in node.items() if key not in _MEDIA}
    return [_without_media(each) for each in node] if isinstance(node, list) else node


async def _put_and_verify(client: Client, prepared: Prepared) -> Document:
    no_reply = write_id = None
    try:
        write_id = await client.put(prepared.body)
    except NoReply as error:
        no_reply = error
    try:
        found = await client.document()
        state = found.content
    except Unavailable as error:
        raise Unavailable(f"{error} {_UNKNOWN}") from None
    built_upon = write_id != state.get("_wid") and write_id in as_list(state.get("_wids"))
    if built_upon or await asyncio.to_thread(_is_saved, prepared, state):
        return found
    if no_reply:
        raise Unavailable(f"{no_reply} {_UNKNOWN}")
    raise Unavailable("openGym accepted the change, but does not show it as it was sent. Check it in the app.")


def _is_saved(prepared: Prepared, stored: Json) -> bool:
    """Keys that the server put back, which are none of ours, do not count against it."""
    ours = [f"{each.path}." for each in prepared.differences]
    removed = {each.path for each in prepared.differences if each.after is None}
    return not any(
        (other.before is not None or other.path in removed) and _overlap(f"{other.path}.", path)
        for other in _changes(prepared.state, stored)
        for path in ours
    )


def _overlap(one: str, other: str) -> bool:
    one, other = (each.replace("[", ".[") for each in (one, other))
    return one.startswith(other) or other.startswith(one)


def _changes(before: Json, after: Json) -> tuple[Difference, ...]:
    changed = [key for key in before | after if before.get(key) != after.get(key) and key not in _BOOKKEEPING]
    old, new = ({key: _unstamped(state.get(key)) for key in changed} for state in (before, after))
    return tuple(differences(old, new))


def _unstamped(node: Any) -> Any:
    if not isinstance(node, list):
        return node
    return [
        {key: each[key] for key in each if key not in _BOOKKEEPING} if isinstance(each, dict) else each for each in node
    ]
