"""Where weigh-ins are kept: a record for each source and year."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from app.training import body
from app.training.body import Body, Reading, WeighIn
from app.training.workouts import Source
from app.vault.reading import Draft, Reader
from app.vault.records import Record

_YEARS = Record("weigh_in_years", dict[Source, tuple[int, ...]])
_CHUNK = Record("weigh_ins", tuple[WeighIn, ...])
_HIDDEN = Record("weigh_ins_hidden", frozenset[str])
_GOALS = Record("goal_weights", dict[Source, float])


async def readings(reader: Reader) -> list[Reading]:
    """Every weigh-in once, oldest first."""
    hidden = await reader.read(_HIDDEN)
    found = [each for source in await reader.read(_YEARS) for each in await stored(reader, source)]
    return body.merged(each for each in found if not hidden or each.id not in hidden)


async def latest_body(reader: Reader) -> Body | None:
    return body.latest(await readings(reader))


async def stored(reader: Reader, source: Source) -> list[WeighIn]:
    years = (await reader.read(_YEARS)).get(source, ())
    return [each for year in years for each in await reader.read(_CHUNK.at(source, str(year)))]


async def file(draft: Draft, source: Source, weigh_ins: Sequence[WeighIn] = (), deleted: Collection[str] = ()) -> None:
    """Add or replace weigh-ins, and remove those with the `deleted` keys."""
    kept = {each.key: each for each in await stored(draft, source) if each.key not in deleted}
    by_year: dict[int, list[WeighIn]] = defaultdict(list)
    for each in (kept | {each.key: each for each in weigh_ins}).values():
        by_year[each.day.year].append(each)
    years = await draft.read(_YEARS)
    for year in {*years.get(source, ()), *by_year}:
        draft.put(_CHUNK.at(source, str(year)), tuple(by_year.get(year, ())))
    draft.put(_YEARS, {name: held for name, held in {**years, source: tuple(sorted(by_year))}.items() if held})


async def write_off(draft: Draft, source: Source) -> None:
    for year in (await draft.read(_YEARS)).get(source, ()):
        await draft.write_off(_CHUNK.at(source, str(year)))


async def forget(draft: Draft, source: Source) -> None:
    await write_off(draft, source)
    await file(draft, source, deleted={each.key for each in await stored(draft, source)})
    await file_goal(draft, source, None)


async def hide(draft: Draft, weigh_ins: Sequence[WeighIn]) -> None:
    """For copies that stay in their app, so that the next sync does not bring them back."""
    draft.put(_HIDDEN, await draft.read(_HIDDEN) | {each.id for each in weigh_ins})


async def goal_weight_kg(reader: Reader) -> float | None:
    """What the person told the coach, else what they set in an app."""
    goals = await reader.read(_GOALS)
    return goals.get("spotter") or next(iter(goals.values()), None)


async def file_goal(draft: Draft, source: Source, weight_kg: float | None) -> None:
    draft.put(_GOALS, {name: kg for name, kg in {**await draft.read(_GOALS), source: weight_kg}.items() if kg})
