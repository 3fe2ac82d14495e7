"""The building blocks of what a caller may send: bounded, finite, and with everyday words resolved."""

import re
from collections.abc import Callable
from datetime import date, time
from typing import Annotated, Literal, Self, get_args

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetPydanticSchema,
    WithJsonSchema,
    model_validator,
)
from pydantic_core import core_schema

from app.engine.zones import zone_named
from app.errors import BadInput
from app.training.choices import choose
from app.training.sources import SOURCES, Source, providers, publish_targets, write_targets
from app.training.sports import Sport, sport_named
from app.training.units import DistanceUnit, WeightUnit

type Weekday = Literal["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
WEEKDAYS: tuple[Weekday, ...] = get_args(Weekday.__value__)


class Arguments(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, str_strip_whitespace=True, frozen=True)


def resolved(resolve: Callable[[str], object]) -> BeforeValidator:
    """Pass text through a function that understands it or raises `BadInput`."""

    def validate(given: object) -> object:
        if not isinstance(given, str):
            raise ValueError("This must be text.")
        try:
            return resolve(given[:200])
        except BadInput as error:
            raise ValueError(str(error)) from None

    return BeforeValidator(validate)


def day_named(text: str) -> date:
    try:
        day = date.fromisoformat(text) if re.fullmatch(r"\d{4}-\d\d-\d\d", text) else None
    except ValueError:
        day = None
    if day is None or not 1900 <= day.year <= 2100:
        raise BadInput("Give a real date from 1900 to 2100 as YYYY-MM-DD, such as 2026-03-02.")
    return day


def weekday_named(text: str) -> Weekday:
    return choose(text, "weekday", WEEKDAYS, {day[:3]: day for day in WEEKDAYS})


def _clock(text: str) -> time:
    if not (match := re.fullmatch(r"([01]?[0-9]|2[0-3]):([0-5][0-9])(:[0-5][0-9])?", text.strip())):
        raise BadInput("Give a local 24-hour time as HH:MM, such as 18:00.")
    return time(int(match[1]), int(match[2]))


def _weight_unit(text: str) -> str:
    return choose(text, "unit", ("kg", "lb"), {"kgs": "kg", "kilograms": "kg", "lbs": "lb", "pounds": "lb"})


def _distance_unit(text: str) -> str:
    words = {"kilometers": "km", "kilometres": "km", "miles": "mi", "meters": "m", "metres": "m", "yards": "yd"}
    return choose(text, "unit", ("km", "mi", "m", "yd"), words)


def _one_of(sources: list[Source]) -> GetPydanticSchema:
    """As a `Literal` of them would be checked and listed."""
    return GetPydanticSchema(lambda _type, _handler: core_schema.literal_schema(sources))


def _one_line(text: str) -> str:
    return " ".join(text.split())


# Listed as plain text, to keep the tool list small. A wrong word is answered with the whole list.
AS_TEXT = WithJsonSchema({"type": "string"})

Day = Annotated[date, resolved(day_named)]
WeekdayName = Annotated[Weekday, resolved(weekday_named)]
ClockTime = Annotated[time, resolved(_clock), WithJsonSchema({"type": "string", "description": "HH:MM"})]
Zone = Annotated[str, resolved(zone_named)]
SportName = Annotated[Sport, resolved(sport_named)]
WeightUnitName = Annotated[WeightUnit, resolved(_weight_unit)]
DistanceUnitName = Annotated[DistanceUnit, resolved(_distance_unit)]
SourceName = Annotated[Source, _one_of(list(SOURCES))]
ProviderName = Annotated[Source, _one_of(providers())]
WriteTarget = Annotated[Source, _one_of(write_targets())]
PublishTarget = Annotated[Source, _one_of(publish_targets())]
PublishTargets = Annotated[tuple[PublishTarget, ...], Field(max_length=len(publish_targets()))]
Id = Annotated[str, Field(min_length=1, max_length=100)]
Name = Annotated[str, Field(min_length=1, max_length=120), AfterValidator(_one_line)]
Text = Annotated[str, Field(max_length=2000)]
Rpe = Annotated[float, Field(ge=0, le=10)]


def require_in_order(start: date | None, end: date | None) -> None:
    if start and end and start > end:
        raise ValueError("start_date is after end_date. Swap them.")


class DateRange(Arguments):
    start_date: Day | None = None
    end_date: Day | None = None

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        require_in_order(self.start_date, self.end_date)
        return self
