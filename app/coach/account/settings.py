"""Name, time zone and units, as the settings form has them."""

from collections.abc import Collection
from dataclasses import replace

from app.coach.account.joining import Newcomer
from app.engine.person import Person
from app.records.profile import PROFILE
from app.records.profile_changes import REMOVED, save_profile
from app.vault.reading import Draft


async def save_settings(person: Person, given: Newcomer, sent: Collection[str]) -> None:
    """A field that is `sent` empty is removed, and one that is not sent stays."""
    changes = given.model_dump(include=set(sent))

    async def apply(draft: Draft) -> None:
        before = await draft.read(PROFILE)
        supplied_by = {name: source for name, source in before.supplied_by.items() if changes.get(name) is None}
        after = replace(before, **changes)
        if before.name and not after.name:
            supplied_by["name"] = REMOVED
        await save_profile(draft, replace(after, supplied_by=supplied_by))

    await person.store.change(apply)
