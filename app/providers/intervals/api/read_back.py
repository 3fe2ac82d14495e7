"""Comparing the steps that our text means with those that intervals.icu made of it."""

import re
from collections.abc import Iterator
from itertools import zip_longest
from math import isclose
from typing import Literal

from app.providers.fields import dig, objects, positive
from app.providers.intervals.api.steps import METRES
from app.training.values import Json, value

_STEP = re.compile(r"-\D*(?:(?P<far>\d+)(?P<unit>mtr|km|mi)|(?:(?P<min>\d+)m)?(?:(?P<s>\d+)s)?)")
_WATTS = re.compile(r" (\d+)w?-(\d+)w\b")
_POWER_ZONE = re.compile(r" Z\d+(?! HR)\b")
_REPEAT = re.compile(r"(\d+)x")


@value
class _Meant:
    line: str
    times: int
    measure: Literal["duration", "distance"]  # the server may estimate the other
    figure: float

    def is_met(self, times: float, step: Json) -> bool:
        figure = positive(step.get(self.measure)) or 0
        return times == self.times and isclose(figure, self.figure, rel_tol=0.001, abs_tol=0.5)

    def has_its_power(self, step: Json) -> bool:
        """A range of watts is the only target whose parsed form is on record. Any other can be misread as power."""
        if watts := _WATTS.search(self.line):
            parsed = [dig(step, "power", each) for each in ("start", "end", "units")]
            return parsed == [int(watts[1]), int(watts[2]), "w"]
        return not step.get("power") or bool(_POWER_ZONE.search(self.line))


def first_difference(description: str, workout_doc: object) -> str | None:
    for meant, parsed in zip_longest(_meant(description), _parsed(workout_doc)):
        if meant is None:
            return "it found a step that was not sent"
        if parsed is None or not meant.is_met(*parsed):
            return f'"{meant.line}" came back missing, or with another length or count'
        if not meant.has_its_power(parsed[1]):
            return f'"{meant.line}" came back with another target'
    return None


def _meant(description: str) -> Iterator[_Meant]:
    times = 1
    for line in description.splitlines():
        if (repeat := _REPEAT.fullmatch(line)) or not line:
            times = int(repeat[1]) if repeat else 1
        elif (found := _STEP.match(line)) and found["far"]:
            yield _Meant(line=line, times=times, measure="distance", figure=int(found["far"]) * METRES[found["unit"]])
        elif found:
            seconds = int(found["min"] or 0) * 60 + int(found["s"] or 0)
            yield _Meant(line=line, times=times, measure="duration", figure=seconds)


def _parsed(workout_doc: object) -> Iterator[tuple[float, Json]]:
    """Each step, with how often it is done."""
    for each in objects(dig(workout_doc, "steps")):
        if times := positive(each.get("reps")):
            yield from ((times, step) for step in objects(each.get("steps")))
        else:
            yield 1, each
