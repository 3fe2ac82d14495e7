"""The profile's shoes, as the chat gives and sees them."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from app.engine.arguments import Arguments, Day, Name
from app.training.findings import Finding, raise_if_refused, refusal
from app.training.shoes import Shoes, pair_named
from app.training.units import Units
from app.training.values import Json

_FARTHEST = 20_000  # km or miles. More is metres


class ShoesEntry(Arguments):
    name: Name
    start_date: Day
    end_date: Day | None = None
    start_distance: Annotated[float, Field(ge=0, le=_FARTHEST)] | None = None
    limit: Annotated[float, Field(ge=1, le=_FARTHEST)] | None = None

    def pair(self, units: Units) -> Shoes:
        return Shoes(
            name=self.name,
            start=self.start_date,
            end=self.end_date,
            start_distance_m=units.to_metres(self.start_distance),
            limit_m=units.to_metres(self.limit),
        )


def shoes_from(entries: Sequence[ShoesEntry], units: Units) -> tuple[Shoes, ...]:
    pairs = tuple(each.pair(units) for each in entries)
    raise_if_refused([finding for place, each in enumerate(pairs) for finding in _check(each, pairs[:place])])
    return pairs


def shoes_shown(pairs: Sequence[Shoes], units: Units) -> list[Json] | None:
    return [
        {
            "name": each.name,
            "start_date": each.start,
            "end_date": each.end,
            "start_distance": units.show_distance(each.start_distance_m),
            "limit": units.show_distance(each.limit_m),
        }
        for each in pairs
    ] or None


def _check(pair: Shoes, earlier: Sequence[Shoes]) -> list[Finding]:
    row, findings = f"shoes[{len(earlier)}] {pair.name}", []
    if pair_named(pair.name, earlier):
        fix = "Give each pair its own name, such as with a number or its colour."
        findings.append(refusal("duplicate_shoes", row, "An earlier pair has this name.", fix))
    if pair.end and pair.end < pair.start:
        fix = "Swap them, or leave out end_date while the pair is in use."
        findings.append(refusal("dates_out_of_order", row, "start_date is after end_date.", fix))
    return findings
