"""A weigh-in as the chat tells it, checked and turned into SI values."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from typing import Annotated, Literal

from pydantic import Field

from app.engine.arguments import Arguments, Day, WeightUnitName, WriteTarget, resolved
from app.training.body import Reading, WeighIn
from app.training.choices import choose
from app.training.findings import Finding, refusal, warning
from app.training.units import Units, rounded

type LengthUnit = Literal["cm", "in"]

LIGHTEST_KG, HEAVIEST_KG = 20, 400
COMPARED_WITHIN = timedelta(days=60)  # a weight further off in time is no surprise
CM_PER: dict[LengthUnit, float] = {"cm": 1, "in": 2.54}
_SHORTEST_CM, _LONGEST_CM = 10, 300
_SURPRISING_SHARE = 0.1
_LIMBS = ("arm", "forearm", "thigh", "calf")
_SITES = ("neck", "shoulders", "chest", "waist", "abdomen", "hips", *_LIMBS)
_SIDED = tuple(f"{side}_{limb}" for limb in _LIMBS for side in ("left", "right"))
_SITE_WORDS = {"hip": "hips", "belly": "abdomen", "biceps": "arm", "bicep": "arm", "arms": "arm", "calves": "calf"}

Site = Annotated[str, resolved(lambda word: choose(word, "place to measure", (*_SITES, *_SIDED), _SITE_WORDS))]
Mass = Annotated[float, Field(gt=0)]


class WeighInEntry(Arguments):
    weight: Mass | None = None
    date: Day | None = None
    body_fat_pct: Annotated[float, Field(ge=2, le=75)] | None = None
    lean_mass: Mass | None = None
    muscle_mass: Mass | None = None
    measurements: Annotated[dict[Site, Mass] | None, Field(max_length=30, description="such as {waist: 82}")] = None
    weight_unit: WeightUnitName | None = None
    length_unit: LengthUnit | None = None
    to: WriteTarget | None = None
    dry_run: bool | None = None


def check_body_weight(item: str, kg: float | None, units: Units) -> list[Finding]:
    if kg is None or LIGHTEST_KG <= kg <= HEAVIEST_KG:
        return []
    least, most = (rounded(units.show_weight(each), 0) for each in (LIGHTEST_KG, HEAVIEST_KG))
    return [_refusal(item, f"A body weighs from {least} to {most} {units.weight}.")]


def apply_entry(old: WeighIn, entry: WeighInEntry, usual: Units) -> WeighIn:
    units, cm = usual.overridden(entry.weight_unit), CM_PER[entry.length_unit or length_unit_of(usual)]
    return replace(
        old,
        weight_kg=units.to_kg(entry.weight) or old.weight_kg,
        body_fat_pct=entry.body_fat_pct or old.body_fat_pct,
        lean_mass_kg=units.to_kg(entry.lean_mass) or old.lean_mass_kg,
        muscle_mass_kg=units.to_kg(entry.muscle_mass) or old.muscle_mass_kg,
        measurements_cm=old.measurements_cm | {site: size * cm for site, size in (entry.measurements or {}).items()},
    )


def check_values(weigh_in: WeighIn, units: Units) -> list[Finding]:
    found = check_body_weight("weight", weigh_in.weight_kg, units)
    for item, kg in (("lean_mass", weigh_in.lean_mass_kg), ("muscle_mass", weigh_in.muscle_mass_kg)):
        if kg and not LIGHTEST_KG / 2 <= kg < (weigh_in.weight_kg or HEAVIEST_KG):
            least = rounded(units.show_weight(LIGHTEST_KG / 2), 0)
            found.append(_refusal(item, f"This is a mass of at least {least} {units.weight}, and under body weight."))
    return found + [
        _refusal(site, f"A girth is from {_SHORTEST_CM} to {_LONGEST_CM} cm.")
        for site, cm in weigh_in.measurements_cm.items()
        if not _SHORTEST_CM <= cm <= _LONGEST_CM
    ]


def _refusal(item: str, message: str) -> Finding:
    return refusal("impossible_value", item, message, "Check it and its unit.")


def check_change(weigh_in: WeighIn, others: Sequence[Reading], units: Units) -> list[Finding]:
    near = [(abs((each.day - weigh_in.day).days), each.day, each.weight_kg) for each in others if each.weight_kg]
    if not near or not weigh_in.weight_kg:
        return []
    days, day, kg = min(near)
    if days > COMPARED_WITHIN.days or abs(weigh_in.weight_kg - kg) <= _SURPRISING_SHARE * kg:
        return []
    message = f"That is over 10% from the {units.say_weight(kg)} of {day}."
    fix = "If the figure or its unit is wrong, log this date again."
    return [warning("large_change", "weight", message, fix)]


def length_unit_of(units: Units) -> LengthUnit:
    return "cm" if units.weight == "kg" else "in"
