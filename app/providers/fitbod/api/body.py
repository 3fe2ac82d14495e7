"""The latest value of each body metric. No metric's id is on record, so each is recognised by its label and unit."""

import re
from dataclasses import replace
from datetime import time

from app.providers.fields import instant, positive, text
from app.providers.fitbod.api.client import Client
from app.providers.fitbod.api.resources import records
from app.training.body import WeighIn
from app.training.calendar import Calendar
from app.training.units import KG_PER
from app.training.values import Json, value


@value
class _Quantity:
    per: dict[str, float]  # by unit, in the singular
    least: float
    most: float

    def read(self, row: Json) -> float | None:
        per, figure = self.per.get(_normalize(row.get("units")).removesuffix("s")), positive(row.get("metric_value"))
        return figure * per if figure and per and self.least <= figure * per <= self.most else None


_MASS = _Quantity(per={"kg": 1, "kilogram": 1, "lb": KG_PER["lb"], "pound": KG_PER["lb"]}, least=15, most=400)
_PERCENT = _Quantity(per={"%": 1, "percent": 1, "percentage": 1}, least=2, most=75)
_GIRTH = _Quantity(per={"cm": 1, "centimeter": 1, "in": 2.54, "inch": 2.54, "inche": 2.54}, least=10, most=300)
_FIGURES = {
    r"(body )?weight|body mass|bodyweight": ("weight_kg", _MASS),
    r"(body )?fat (%|percent|percentage)|body fat": ("body_fat_pct", _PERCENT),
    r"lean (body )?mass": ("lean_mass_kg", _MASS),
    r"muscle mass": ("muscle_mass_kg", _MASS),
}
_SITES = {
    "neck": "neck", "shoulders?": "shoulders", "chest": "chest", "waist": "waist", "abdomen": "abdomen",
    "hips?": "hips", "arms?|biceps?|upper arms?": "arm", "forearms?": "forearm", "thighs?": "thigh",
    "calf|calves": "calf",
}  # fmt: skip
_DERIVED = re.compile(r"bmi|bmr|body mass index|basal.*|(body )?fat mass")


async def read_body(client: Client, calendar: Calendar) -> tuple[list[WeighIn], int]:
    """A weigh-in for each moment of recording, and how many values were not understood."""
    found: dict[str, WeighIn] = {}
    unread = 0
    for row in await records(client, "body_metrics"):
        label = _normalize(row.get("label"))
        if _DERIVED.fullmatch(label) or ("metric_value" in row and not row["metric_value"]):
            continue
        blank = _empty_weigh_in(row.get("date_recorded"), calendar)
        if blank and (filled := _with_figure(found.get(blank.key, blank), label, row)):
            found[blank.key] = filled
        else:
            unread += 1
    return list(found.values()), unread


def _empty_weigh_in(recorded: object, calendar: Calendar) -> WeighIn | None:
    if (at := instant(recorded)) is None:
        return None
    if at.time() == time.min:  # a date alone, which is the same in every zone
        return WeighIn(source="fitbod", key=at.isoformat(), day=at.date())
    local = calendar.local(at)
    return WeighIn(source="fitbod", key=at.isoformat(), day=local.date(), clock=local.time())


def _with_figure(weigh_in: WeighIn, label: str, row: Json) -> WeighIn | None:
    for pattern, (name, scale) in _FIGURES.items():
        if re.fullmatch(pattern, label) and (figure := scale.read(row)):
            change: Json = {name: figure}
            return replace(weigh_in, **change)
    for pattern, site in _SITES.items():
        match = re.fullmatch(rf"(?:(left|right) )?(?:{pattern})(?: circumference)?", label)
        if match and (cm := _GIRTH.read(row)):
            sided = f"{match[1]}_{site}" if match[1] else site
            return replace(weigh_in, measurements_cm=weigh_in.measurements_cm | {sided: cm})
    return None


def _normalize(node: object) -> str:
    return " ".join(re.findall(r"[a-z]+|%", (text(node) or "").lower()))
