"""What the whole history says of endurance: the best runs, the longest outings, and when each sport was done."""

from collections.abc import Sequence

from app.records.months import Month
from app.records.summaries import Summary
from app.training.duplicates import counted
from app.training.endurance.bests import DistanceBests, bests_of, join_bests
from app.training.endurance.running import RunPerformance, runs_in
from app.training.load.spans import SportSpan, join_spans, spans_of
from app.training.multisport import split_legs
from app.training.sports import Sport
from app.vault.reading import Reader


async def _bests(_: Reader, month: Month) -> DistanceBests:
    return bests_of(split_legs(month.own()))


async def _runs(_: Reader, month: Month) -> tuple[RunPerformance, ...]:
    return tuple(runs_in(split_legs(month.own())))


def _join_runs(parts: Sequence[tuple[RunPerformance, ...]]) -> tuple[RunPerformance, ...]:
    return tuple(run for each in parts for run in each)


async def _spans(_: Reader, month: Month) -> dict[Sport, SportSpan]:
    return spans_of(month.own(counted(month.with_margin)))


BESTS = Summary("bests", DistanceBests, _bests, join_bests)
RUNS = Summary("runs", tuple[RunPerformance, ...], _runs, _join_runs)
SPANS = Summary("spans", dict[Sport, SportSpan], _spans, join_spans)
