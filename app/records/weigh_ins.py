"""Weigh-ins, by source and year, and goal weights."""

from collections.abc import Collection, Sequence
from datetime import date

from app.records.chunked import Chunked, Place, periods_by_source
from app.training import body
from app.training.body import Body, Reading, WeighIn
from app.training.sources import Source, known_only
from app.vault.reading import Draft, Reader
from app.vault.records import Record

WEIGH_INS = Chunked(
    Record("weigh_ins", tuple[WeighIn, ...]),
    periods_by_source(Record("weigh_in_years", dict[Source, tuple[int, ...]]), int),
)
HIDDEN = Record("weigh_ins_hidden", frozenset[str])
GOALS = Record("goal_weights", dict[Source, float])


async def readings(reader: Reader) -> list[Reading]:
    """Every weigh-in once, oldest first."""
    return await _merged(reader, await stored(reader))


async def find(reader: Reader, id: str | None) -> Reading | None:
    """By the id of any of its parts."""
    return next((each for each in await readings(reader) if any(part.id == id for part in each.parts)), None)


async def between(reader: Reader, start: date, end: date) -> list[Reading]:
    """Those of these days, without opening other years."""
    years = [place for place in await WEIGH_INS.places(reader) if start.year <= int(place[1]) <= end.year]
    chunks = await WEIGH_INS.read(reader, years)
    return await _merged(reader, [each for chunk in chunks for each in chunk if start <= each.day <= end])


async def latest_body(reader: Reader) -> Body | None:
    return body.latest(await readings(reader))


async def stored(reader: Reader, source: Source | None = None) -> list[WeighIn]:
    return [each for chunk in await WEIGH_INS.read(reader, await WEIGH_INS.places(reader, source)) for each in chunk]


async def store(draft: Draft, source: Source, weigh_ins: Sequence[WeighIn] = (), deleted: Collection[str] = ()) -> None:
    """Add or replace weigh-ins, and remove those with the `deleted` keys."""
    kept = {each.key: each for each in await stored(draft, source) if each.key not in deleted}
    years: dict[Place, list[WeighIn]] = {place: [] for place in await WEIGH_INS.places(draft, source)}
    for each in (kept | {each.key: each for each in weigh_ins}).values():
        years.setdefault((source, str(each.day.year)), []).append(each)
    await WEIGH_INS.put(draft, {place: tuple(chunk) for place, chunk in years.items()})


async def drop_damaged(draft: Draft, source: Source) -> bool:
    return bool(await WEIGH_INS.drop_damaged(draft, source))


async def forget(draft: Draft, source: Source) -> None:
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


async def _merged(reader: Reader, weigh_ins: Sequence[WeighIn]) -> list[Reading]:
    hidden = await reader.read(HIDDEN)
    return body.merge_weigh_ins(each for each in weigh_ins if not hidden or each.id not in hidden)
