"""The one way from the coach to a write at openGym."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from app.coach.exercises.personal import catalogue_of
from app.coach.opengym import feeds
from app.coach.opengym.feeds import STANDING, DocumentFeed
from app.coach.person import Person
from app.coach.sources.connections import CONNECTIONS, require_current, using
from app.coach.sources.feeds import progress_of
from app.coach.sources.sync import refresh, sync_now
from app.coach.writes import Attempt, Delivery
from app.errors import BadInput
from app.providers.opengym.editing import Context, Operation
from app.providers.opengym.reading import Contents
from app.training.findings import Finding
from app.vault.reading import Draft

_NEARLY_FULL = 0.9


async def deliver(
    person: Person,
    operation: Operation,
    attempt: Attempt,
    *,
    id: str = "",
    remember: Callable[[Draft, Contents], Awaitable[None]] | None = None,
) -> Delivery:
    """Apply an operation to the person's document. `remember` keeps what openGym has no place for."""
    opengym, connection = person.services.opengym, (await person.store.read(CONNECTIONS)).get("opengym")
    if opengym is None:
        raise BadInput("This server has no openGym. Only the host can add one, with SPOTTER_OPENGYM_URL.")
    catalogue, now = await catalogue_of(person.store), person.now()
    context = Context(key=attempt.key, now=now, calendar=(await person.profile()).calendar, catalogue=catalogue)
    # Every try starts from the server's own document, and an operation looks there for its key before it adds.
    write = partial(opengym.write, operation=operation, context=context, dry_run=attempt.dry_run)
    written = await using(person, "opengym", partial(write, conflict=attempt.conflict))
    contents, own_feed = await opengym.contents(written.document, catalogue), DocumentFeed(opengym)

    async def store(draft: Draft) -> None:
        await require_current(draft, "opengym", connection.id if connection else "")
        if remember:
            await remember(draft, contents)
        await feeds.file(contents, None, draft)
        # A new cursor also stops a pull that is under way from filing an older document over this one.
        progress = replace(await draft.read(progress_of(own_feed)), problem=None, failed_at=None)
        draft.put(progress_of(own_feed), replace(progress, cursor=own_feed.cursor(written.document), synced_at=now))

    return Delivery(id=id, store=store, differences=written.differences, findings=_size_findings(written.share_used))


async def read_only(person: Person) -> str | None:
    """Why this person's openGym cannot be written to. A stored reason is checked again, since it may be cured."""
    await refresh(person, "routines")
    if (await person.store.read(STANDING)).read_only:
        await sync_now(person, ["opengym"], thorough=False)
    return (await person.store.read(STANDING)).read_only


def _size_findings(share: float) -> tuple[Finding, ...]:
    if share < _NEARLY_FULL:
        return ()
    message = f"The person's openGym data is at {share:.0%} of its 5 MiB limit. Past that, the app cannot sync either."
    return (Finding(level="warn", code="nearly_full", item="openGym", message=message, fix="Tell the person."),)
