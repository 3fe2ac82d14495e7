"""The one way to a write at openGym."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from app.engine.connections import CONNECTIONS, require_current, using
from app.engine.feeds import progress_of
from app.engine.person import Person
from app.engine.sync import refresh, sync_now
from app.engine.writes import Attempt, Delivery
from app.providers.opengym import feeds
from app.providers.opengym.api import OpenGym
from app.providers.opengym.api.editing import Context, Operation
from app.providers.opengym.api.reading import Contents
from app.records.exercises import catalogue_of
from app.records.routines import GYM_APP_STATE
from app.training.findings import Finding, warning
from app.vault.reading import Draft

_NEARLY_FULL = 0.9


async def deliver(
    opengym: OpenGym,
    person: Person,
    operation: Operation,
    attempt: Attempt,
    *,
    id: str = "",
    remember: Callable[[Draft, Contents], Awaitable[None]] | None = None,
) -> Delivery:
    """Apply an operation to the person's document. `remember` keeps what openGym has no place for."""
    connection = (await person.store.read(CONNECTIONS)).get("opengym")
    catalogue, now = await catalogue_of(person.store), person.now()
    context = Context(key=attempt.key, now=now, calendar=(await person.profile()).calendar, catalogue=catalogue)
    # Every try starts from the server's own document, and an operation looks there for its key before it adds.
    write = partial(opengym.write, operation=operation, context=context, dry_run=attempt.dry_run)
    written = await using(person, "opengym", partial(write, conflict=attempt.conflict))
    contents, own_feed = await opengym.contents(written.document, catalogue), feeds.DocumentFeed(opengym)

    async def store(draft: Draft) -> None:
        await require_current(draft, "opengym", connection.id if connection else "")
        if remember:
            await remember(draft, contents)
        await feeds.store_contents(contents, None, draft)
        # A new cursor also stops a pull that is under way from storing an older document over this one.
        progress = replace(await draft.read(progress_of(own_feed)), problem=None, failed_at=None)
        draft.put(progress_of(own_feed), replace(progress, cursor=own_feed.cursor(written.document), synced_at=now))

    return Delivery(id=id, store=store, differences=written.differences, findings=_size_findings(written.share_used))


async def read_only(person: Person) -> str | None:
    """Why this person's openGym cannot be written to. A stored reason is checked again, since it may be cured."""
    await refresh(person, "routines")
    if (await person.store.read(GYM_APP_STATE)).read_only:
        await sync_now(person, ["opengym"], full=False)
    return (await person.store.read(GYM_APP_STATE)).read_only


def _size_findings(share: float) -> tuple[Finding, ...]:
    if share < _NEARLY_FULL:
        return ()
    message = f"The person's openGym data is at {share:.0%} of its 5 MiB limit. Past that, the app cannot sync either."
    return (warning("nearly_full", "openGym", message, "Tell the person."),)
