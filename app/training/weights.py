"""The weights that can be put together for one exercise. Sums are never rounded, so pounds stay exact in kilograms."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from dataclasses import field
from functools import lru_cache

from app.training.values import value

HEAVIEST_KG = 1200  # a loaded leg press
MAX_PLATES_A_SIDE = 15  # more fit on no sleeve, and the limit keeps the search for loads small
_PARTS_PER_KG = 8 * 10**8  # an eighth of a pound or of a kilogram is a whole number of these
ROUNDING_KG = 0.01  # covers a weight that was shown to two decimals and sent back


@value
class Plate:
    kg: float
    count: int  # single plates: a bar takes them in pairs


@value
class Loading:
    bar_kg: float = 0
    plates_kg: tuple[float, ...] = ()  # heaviest first; those of one side where there are two


@value
class Weights:
    kg: tuple[float, ...]  # ascending, never empty
    assumed: bool = False  # the person gave no sizes, so these are the usual ones
    two_sided: bool = False
    loadings: Mapping[float, Loading] = field(default_factory=dict)

    def exactly(self, kg: float) -> float | None:
        nearest = self.nearest(kg)
        return nearest if abs(nearest - kg) <= ROUNDING_KG else None

    def nearest(self, kg: float) -> float:
        """Of two that are equally near, the lighter."""
        index = bisect_left(self.kg, kg)
        return min(self.kg[max(index - 1, 0) : index + 1], key=lambda each: round(abs(each - kg), 6))

    def at_most(self, kg: float) -> float | None:
        index = bisect_right(self.kg, kg + ROUNDING_KG)
        return self.kg[index - 1] if index else None

    def next_above(self, kg: float) -> float | None:
        index = bisect_right(self.kg, kg + ROUNDING_KG)
        return self.kg[index] if index < len(self.kg) else None

    def next_below(self, kg: float) -> float | None:
        index = bisect_left(self.kg, kg - ROUNDING_KG)
        return self.kg[index - 1] if index else None

    def loading(self, kg: float) -> Loading | None:
        """How plates make this weight, if they do."""
        exact = self.exactly(kg)
        return None if exact is None else self.loadings.get(exact)


@lru_cache(maxsize=128)
def from_plates(plates: tuple[Plate, ...], bars_kg: tuple[float, ...], sides: int, assumed: bool) -> Weights | None:
    """Every load on any of these bars, each on the heaviest bar that makes it. A bar of 0 is a machine or a belt."""
    plate_sets = _plate_sets(plates, sides)
    by_total = {
        round(total, 4): (total, Loading(bar_kg=bar, plates_kg=pile))
        for bar in sorted(bars_kg)
        for pile in plate_sets
        if 0 < (total := bar + sides * sum(pile)) <= HEAVIEST_KG
    }
    loadings = dict(by_total.values())
    if not loadings:
        return None
    return Weights(kg=tuple(sorted(loadings)), assumed=assumed, two_sided=sides == 2, loadings=loadings)


@lru_cache(maxsize=64)
def _plate_sets(plates: tuple[Plate, ...], sides: int) -> tuple[tuple[float, ...], ...]:
    """For each weight that one side can hold, the fewest plates. Heaviest-first would miss 15 + 15 beside a 20."""
    best: dict[int, tuple[float, ...]] = {0: ()}
    for plate in sorted(plates, key=lambda each: each.kg):
        size = round(plate.kg * _PARTS_PER_KG)
        for so_far, pile in list(best.items()):
            for count in range(1, min(plate.count // sides, MAX_PLATES_A_SIDE - len(pile)) + 1):
                total = so_far + count * size
                if total not in best or len(pile) + count <= len(best[total]):
                    best[total] = (plate.kg,) * count + pile
    return tuple(best.values())
