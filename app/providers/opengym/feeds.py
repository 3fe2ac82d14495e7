"""Our sealed copy of what we use of the person's openGym document."""

from collections.abc import AsyncGenerator, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial

from app.engine.access import Access
from app.engine.feeds import Feed, SyncStep, Topic
from app.engine.person import Person
from app.providers.opengym.api import OpenGym
from app.providers.opengym.api.document import Document
from app.providers.opengym.api.reading import Contents
from app.records import recordings, weigh_ins
from app.records.exercises import LISTED, catalogue_of, store_listed
from app.records.routines import GYM_APP_STATE, GymAppState, store_app_routines
from app.training.body import WeighIn
from app.training.sources import Source
from app.training.values import Json, value
from app.training.workouts import Recording
from app.vault.reading import Draft, Reader
from app.vault.records import Record

_IDS_SHOWN = 30
_RULES = 2  # raised when the same document is read differently, so that stored copies are read again


@value
class Assumed:
    """Times that openGym demands and the person did not give. They read as unknown until they are edited."""

    instant: datetime | None = None
    duration_s: float | None = None


ASSUMED = Record("opengym_assumed_times", dict[str, Assumed])


class DocumentFeed(Feed):
    source: Source = "opengym"
    name = "opengym_document"
    topics: tuple[Topic, ...] = ("workouts", "body", "routines")
    sees_old_edits = True

    def __init__(self, opengym: OpenGym) -> None:
        self.opengym = opengym

    async def pull(self, person: Person, access: Access, cursor: Json, full: bool) -> AsyncGenerator[SyncStep]:
        comparable = not full and cursor.items() >= self._reading.items()
        if document := await self.opengym.document(access, unless=cursor["revision"] if comparable else None):
            contents = await self.opengym.contents(document, await catalogue_of(person.store))
            contents = await _keeping_unreadable(person.store, contents)
            store = partial(store_contents, contents, document.read_only)
            yield SyncStep(cursor=self.cursor(document), store=store, unreadable=len(contents.unreadable))

    def cursor(self, document: Document) -> Json:
        return {"revision": document.revision, **self._reading}

    @property
    def _reading(self) -> Json:
        """What a document is read with. A catalogue that is new or has grown gives the same one other names."""
        return {"names": len(self.opengym.library), "rules": _RULES}

    async def forget(self, draft: Draft) -> None:
        await recordings.forget(draft, "opengym")
        await weigh_ins.forget(draft, "opengym")
        await store_app_routines(draft, "opengym", ())
        await store_listed(draft, "opengym", ())
        draft.drop(GYM_APP_STATE)
        draft.drop(ASSUMED)

    async def drop_damaged(self, draft: Draft) -> bool:
        lost = [await kind.drop_damaged(draft, "opengym") for kind in (recordings, weigh_ins)]
        return await draft.drop_if_damaged(LISTED) or any(lost)


async def store_contents(contents: Contents, read_only: str | None, draft: Draft) -> None:
    """The document is whole, so whatever it no longer has is gone."""
    contents = await _keeping_unreadable(draft, contents)
    await draft.drop_if_damaged(ASSUMED)
    await weigh_ins.drop_damaged(draft, "opengym")
    present = {*contents.unreadable, *(each.key for each in contents.recordings)}
    assumed = {key: each for key, each in (await draft.read(ASSUMED)).items() if key in present}
    done = [_as_known(each, assumed[each.key]) if each.key in assumed else each for each in contents.recordings]
    await recordings.store(draft, "opengym", done, (await recordings.known(draft, "opengym")).keys() - present)
    earlier = await weigh_ins.stored(draft, "opengym")
    await weigh_ins.store(draft, "opengym", _weigh_ins(contents, earlier), {each.key for each in earlier})
    if "targetW" not in contents.unreadable_keys:
        await weigh_ins.store_goal(draft, "opengym", contents.goal_weight_kg)
    if "routines" not in contents.unreadable_keys:
        await store_app_routines(draft, "opengym", contents.routines)
    await store_listed(draft, "opengym", contents.listed)
    draft.put(ASSUMED, assumed)
    draft.put(
        GYM_APP_STATE, GymAppState(schedule=contents.schedule, read_only=read_only, unknown_ids=contents.unknown_ids)
    )


async def limits(reader: Reader) -> Json:
    """What the person should know of this connection."""
    standing = await reader.read(GYM_APP_STATE)
    advice = (
        'Spotter has no names for these exercises. They show as "exercise <id>", are kept on writes, and are left out '
        "of muscle figures. The host can set SPOTTER_OPENGYM_CATALOGUE for their names."
    )
    unknown = {"unknown_exercise_ids": standing.unknown_ids[:_IDS_SHOWN], "note": advice}
    return {"read_only": standing.read_only} | (unknown if standing.unknown_ids else {})


async def _keeping_unreadable(reader: Reader, contents: Contents) -> Contents:
    """With our copy left standing where the document has changed in form, as opposed to being emptied."""
    kept = await recordings.lost_their_sets(reader, "opengym", contents.recordings)
    if "workouts" in contents.unreadable_keys:
        kept = set(await recordings.known(reader, "opengym"))
    sound = tuple(each for each in contents.recordings if each.key not in kept)
    return replace(contents, recordings=sound, unreadable=tuple({*contents.unreadable, *kept}))


def _weigh_ins(contents: Contents, earlier: Sequence[WeighIn]) -> list[WeighIn]:
    """One for each date, from its weight and its measurements. Where a list is unreadable, our copy of it stands."""
    weights = earlier if "bodyweight" in contents.unreadable_keys else contents.weights
    measurements = earlier if "measurements" in contents.unreadable_keys else contents.measurements
    found = {
        each.key: replace(each, weight_kg=None) for each in measurements if each.body_fat_pct or each.measurements_cm
    }
    for each in (each for each in weights if each.weight_kg):
        bare = WeighIn(source="opengym", key=each.key, day=each.day)
        found[each.key] = replace(found.get(each.key, bare), weight_kg=each.weight_kg)
    return list(found.values())


def _as_known(recording: Recording, assumed: Assumed) -> Recording:
    return replace(
        recording,
        instant=None if recording.instant == assumed.instant else recording.instant,
        duration_s=None if recording.duration_s == assumed.duration_s else recording.duration_s,
    )
