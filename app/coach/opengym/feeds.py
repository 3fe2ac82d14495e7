"""Our sealed copy of what we use of the person's openGym document."""

from collections.abc import AsyncGenerator
from dataclasses import field, replace
from datetime import datetime
from functools import partial

from app.coach.body import weigh_ins
from app.coach.exercises.personal import catalogue_of, file_listed
from app.coach.person import Person
from app.coach.sources.feeds import Step, Topic
from app.coach.strength import app_routines
from app.coach.workouts import recordings
from app.providers.contract import Access
from app.providers.opengym import OpenGym
from app.providers.opengym.document import Document
from app.providers.opengym.reading import Contents
from app.providers.opengym.schedule import Schedule
from app.training.values import Json, value
from app.training.workouts import Recording, Source
from app.vault.reading import Draft, Reader
from app.vault.records import Record

_IDS_SHOWN = 30


@value
class Standing:
    schedule: Schedule = field(default_factory=Schedule)
    read_only: str | None = None
    unknown_ids: tuple[str, ...] = ()


@value
class Assumed:
    """Times that openGym demands and the person did not give. They read as unknown until they are edited."""

    instant: datetime | None = None
    duration_s: float | None = None


STANDING = Record("opengym", Standing)
ASSUMED = Record("opengym_assumed_times", dict[str, Assumed])


class DocumentFeed:
    source: Source = "opengym"
    name = "opengym_document"
    topics: tuple[Topic, ...] = ("workouts", "body", "routines")
    sees_old_edits = True

    def __init__(self, opengym: OpenGym) -> None:
        self.opengym = opengym

    async def pull(self, person: Person, access: Access, cursor: Json, thorough: bool) -> AsyncGenerator[Step]:
        comparable = not thorough and cursor.get("names") == len(self.opengym.folder)
        if document := await self.opengym.document(access, unless=cursor["revision"] if comparable else None):
            contents = await self.opengym.contents(document, await catalogue_of(person.store))
            contents = await _spared(person.store, contents)
            store = partial(file, contents, document.read_only)
            yield Step(cursor=self.cursor(document), store=store, unreadable=len(contents.unreadable))

    def cursor(self, document: Document) -> Json:
        """A catalogue folder that is new or has grown gives the same document other names."""
        return {"revision": document.revision, "names": len(self.opengym.folder)}

    async def forget(self, draft: Draft) -> None:
        await recordings.forget(draft, "opengym")
        await weigh_ins.forget(draft, "opengym")
        await app_routines.file(draft, "opengym", ())
        await file_listed(draft, "opengym", ())
        draft.drop(STANDING)
        draft.drop(ASSUMED)


async def file(contents: Contents, read_only: str | None, draft: Draft) -> None:
    """The document is whole, so whatever it no longer has is gone."""
    contents = await _spared(draft, contents)
    await draft.write_off(ASSUMED)
    await weigh_ins.write_off(draft, "opengym")
    present = {*contents.unreadable, *(each.key for each in contents.recordings)}
    assumed = {key: each for key, each in (await draft.read(ASSUMED)).items() if key in present}
    done = [_as_known(each, assumed[each.key]) if each.key in assumed else each for each in contents.recordings]
    await recordings.file(draft, "opengym", done, (await recordings.known(draft, "opengym")).keys() - present)
    earlier = {each.key for each in await weigh_ins.stored(draft, "opengym")}
    await weigh_ins.file(draft, "opengym", contents.weigh_ins, earlier)
    if "targetW" not in contents.doubted:
        await weigh_ins.file_goal(draft, "opengym", contents.goal_weight_kg)
    if "routines" not in contents.doubted:
        await app_routines.file(draft, "opengym", contents.routines)
    await file_listed(draft, "opengym", contents.listed)
    draft.put(ASSUMED, assumed)
    draft.put(STANDING, Standing(schedule=contents.schedule, read_only=read_only, unknown_ids=contents.unknown_ids))


async def limits(reader: Reader) -> Json:
    """What the person should know of this connection."""
    standing = await reader.read(STANDING)
    advice = (
        'Spotter has no names for these exercises. They show as "exercise <id>", are kept on writes, and are left out '
        "of muscle figures. The host can set SPOTTER_OPENGYM_CATALOGUE for their names."
    )
    unknown = {"unknown_exercise_ids": standing.unknown_ids[:_IDS_SHOWN], "note": advice}
    return {"read_only": standing.read_only} | (unknown if standing.unknown_ids else {})


async def _spared(reader: Reader, contents: Contents) -> Contents:
    """With our copy left standing where the document has changed in form, as opposed to being emptied."""
    if "bodyweight" in contents.doubted:
        contents = replace(contents, weigh_ins=tuple(await weigh_ins.stored(reader, "opengym")))
    kept = await recordings.hollowed(reader, "opengym", contents.recordings)
    if "workouts" in contents.doubted:
        kept = set(await recordings.known(reader, "opengym"))
    sound = tuple(each for each in contents.recordings if each.key not in kept)
    return replace(contents, recordings=sound, unreadable=tuple({*contents.unreadable, *kept}))


def _as_known(recording: Recording, assumed: Assumed) -> Recording:
    return replace(
        recording,
        instant=None if recording.instant == assumed.instant else recording.instant,
        duration_s=None if recording.duration_s == assumed.duration_s else recording.duration_s,
    )
