"""Weigh-ins, by source and year, and goal weights."""

from collections.abc import Collection, Iterable, Sequence, Set
from datetime import date

from app.pacing import give_way
from app.records.chunked import Chunked, Place, periods_by_source
from app.training import body
from app.training.body import Abridged, Body, Reading, WeighIn
from app.training.sources import Source, known_only
from app.vault.reading import Draft, Reader
from app.vault.records import Record

WEIGH_INS = Chunked(
    Record("weigh_ins", tuple[WeighIn, ...]),
    periods_by_source(Record("weigh_in_years", dict[Source, tuple[int, ...]]), int),
)
HIDDEN = Record("weigh_ins_hidden", frozenset[str])
GOALS = Record("goal_weights", dict[Source, float])


async def between(reader: Reader, start: date, end: date) -> list[Reading]:
    """Each weigh-in of these days once, oldest first, without opening other years."""
    return [each for days in await _years(reader, start, end) for each in await _readings(reader, days)]


async def newest(reader: Reader, start: date, end: date, count: int) -> list[Reading]:
    """The last so many of those."""
    found: list[Reading] = []
    for days in reversed(await _years(reader, start, end)):
        if len(found) < count:
            found = await _readings(reader, days) + found
    return found[-count:]


async def abridged(reader: Reader, start: date = date.min, end: date = date.max) -> Abridged:
    """For days that may span years."""
    return await reader.derived(_abridged, start, end)


async def find(reader: Reader, id: str | None) -> Reading | None:
    """By the id of any of its parts."""
    for weigh_in in await with_ids(reader, {id}) if id else []:
        same_day = await between(reader, weigh_in.day, weigh_in.day)
        return next((each for each in same_day if weigh_in in each.parts), None)
    return None


async def with_ids(reader: Reader, ids: Set[str]) -> list[WeighIn]:
    """As they are stored. The latest years are searched first."""
    found: list[WeighIn] = []
    for place in sorted(await WEIGH_INS.places(reader), key=lambda each: -int(each[1])):
        if len(found) < len(ids):
            by_id = await reader.derived(_by_id, place, spare=True)
            found += (by_id[id] for id in ids if id in by_id)
    return found


async def latest_body(reader: Reader, day: date = date.max) -> Body | None:
    """As it was known on this day."""
    return await reader.derived(_latest_body, day)


async def stored(
    reader: Reader, source: Source | None = None, start: date = date.min, end: date = date.max
) -> list[WeighIn]:
    places = [place for place in await WEIGH_INS.places(reader, source) if start.year <= int(place[1]) <= end.year]
    return [each for chunk in await WEIGH_INS.read(reader, places) for each in chunk if start <= each.day <= end]


async def store(draft: Draft, source: Source, weigh_ins: Sequence[WeighIn] = (), deleted: Collection[str] = ()) -> None:
    """Add or replace weigh-ins, and remove those with the `deleted` keys."""
    arriving, places = {each.key: each for each in weigh_ins}, await WEIGH_INS.places(draft, source)
    keys, receiving = {*arriving, *deleted}, {(source, str(each.day.year)) for each in weigh_ins}
    changing = [each for each in places if each in receiving or not keys.isdisjoint(await draft.derived(_keys, each))]
    kept = {each.key: each for old in await WEIGH_INS.read(draft, changing) for each in old if each.key not in deleted}
    years: dict[Place, list[WeighIn]] = {place: [] for place in changing}
    for each in (kept | arriving).values():
        years.setdefault((source, str(each.day.year)), []).append(each)
    await WEIGH_INS.put(draft, {place: tuple(chunk) for place, chunk in years.items()})


async def drop_damaged(draft: Draft, source: Source) -> bool:
    return bool(await WEIGH_INS.drop_damaged(draft, source))


async def forget(draft: Draft, source: Source) -> None:
    draft.drops_summaries = True
    await WEIGH_INS.forget(draft, source)
    await store_goal(draft, source, None)


async def hide(draft: Draft, weigh_ins: Sequence[WeighIn]) -> None:
    """For copies that stay in their app, so that the next sync does not bring them back."""
    draft.put(HIDDEN, await draft.read(HIDDEN) | {each.id for each in weigh_ins})


async def hidden_among(reader: Reader, ids: frozenset[str]) -> frozenset[str]:
    return await reader.read(HIDDEN) & ids


async def hide_only(draft: Draft, hidden: frozenset[str], among: frozenset[str]) -> None:
    draft.put(HIDDEN, await draft.read(HIDDEN) - among | hidden)


async def goal_weight_kg(reader: Reader) -> float | None:
    """What the person told the coach, else what they set in an app."""
    goals = known_only(await reader.read(GOALS))
    return goals.get("spotter") or next(iter(goals.values()), None)


async def store_goal(draft: Draft, source: Source, weight_kg: float | None) -> None:
    draft.put(GOALS, {name: kg for name, kg in {**await draft.read(GOALS), source: weight_kg}.items() if kg})


async def _years(reader: Reader, start: date, end: date) -> list[tuple[date, date]]:
    """These days, cut into the years that have weigh-ins. Oldest first."""
    years = sorted({int(year) for _, year in await WEIGH_INS.places(reader) if start.year <= int(year) <= end.year})
    return [(max(start, date(each, 1, 1)), min(end, date(each, 12, 31))) for each in years]


async def _not_hidden(reader: Reader, weigh_ins: Iterable[WeighIn]) -> list[WeighIn]:
    hidden = await reader.read(HIDDEN)
    return [each for each in weigh_ins if not hidden or each.id not in hidden]


async def _readings(reader: Reader, days: tuple[date, date]) -> list[Reading]:
    return await reader.derived(_merged, *days, spare=True)


async def _merged(reader: Reader, start: date, end: date) -> list[Reading]:
    await give_way()
    return body.merge_weigh_ins(await _not_hidden(reader, await stored(reader, None, start, end)))


async def _latest_body(reader: Reader, day: date) -> Body | None:
    for days in reversed(await _years(reader, date.min, day)):
        shown = await _not_hidden(reader, await stored(reader, None, *days))
        if weighed := [each.day for each in shown if each.weight_kg]:
            return body.latest(await between(reader, max(weighed) - body.COMPOSITION_LASTS, day))
    return None


async def _abridged(reader: Reader, start: date, end: date) -> Abridged:
    """The years before the last are stored, unless the days leave some of them out."""
    years, places = await _years(reader, start, end), await WEIGH_INS.places(reader)
    if len(years) < 2 or any(start > date(int(year), 1, 1) for _, year in places):
        return body.abridge(await between(reader, start, end))
    last = years[-1][0].year
    earlier = tuple(place for place in places if int(place[1]) < last)
    record = Record(f"weigh_ins_before/{last}", tuple[tuple[Place, ...], Abridged])
    return body.abridge(await between(reader, *years[-1]), await reader.summary(record, _abridge_years, earlier))


async def _abridge_years(reader: Reader, places: tuple[Place, ...]) -> Abridged:
    """It is given its places, since their index also changes with later years."""
    found = Abridged()
    for year in sorted({year for _, year in places}):
        chunks = await WEIGH_INS.read(reader, [place for place in places if place[1] == year])
        shown = await _not_hidden(reader, (each for chunk in chunks for each in chunk))
        found = body.abridge(body.merge_weigh_ins(shown), found)
        await give_way()
    return found


async def _by_id(reader: Reader, place: Place) -> dict[str, WeighIn]:
    await give_way()
    return {each.id: each for each in await reader.read(WEIGH_INS.record.at(*place))}


async def _keys(reader: Reader, place: Place) -> frozenset[str]:
    return frozenset(each.key for each in await reader.read(WEIGH_INS.record.at(*place)))
