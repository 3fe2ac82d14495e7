"""Whose key it is, and their settings. The reply also holds the email address and the key, so little of it is read."""

import asyncio
from datetime import date
from itertools import pairwise

from app.providers.fields import as_list, between, birth_date, dig, identifier, number, objects, text, zone_name
from app.providers.intervals.api.client import ATHLETE, Client
from app.providers.intervals.api.sports import type_of
from app.training.endurance.fitness import DeviceFitness, SportThresholds
from app.training.endurance.thresholds import Threshold, ThresholdKind
from app.training.profile import Basics, Sex
from app.training.sports import SPORTS, Sport, family
from app.training.units import UnitSystem
from app.training.values import Json, value

WEIGHTS_KG = (20, 500)
_HEART_RATES, _WATTS, _SPEEDS = (60, 250), (20, 1000), (0.2, 11)
_SEXES: dict[str | None, Sex] = {"M": "male", "F": "female"}
_UNITS: dict[bool, UnitSystem] = {True: "imperial", False: "metric"}


@value
class Athlete:
    id: str
    basics: Basics
    weight_kg: float | None
    fitness: DeviceFitness
    thresholds: tuple[Threshold, ...]


async def fetch_athlete(client: Client, today: date) -> Athlete:
    reply = await client.get(ATHLETE)
    athlete = await asyncio.to_thread(read_athlete, reply.json(), today)  # the first call lists the zones on disk
    if athlete is None:
        raise reply.unexpected()
    return athlete


def read_athlete(body: object, today: date) -> Athlete | None:
    """None without an id. Its thresholds have no date, so they count from `today`."""
    if (id := identifier(dig(body, "id"))) is None:
        return None
    groups = objects(dig(body, "sportSettings"))
    settings = {sport: each for sport in SPORTS for each in groups if type_of(sport) in as_list(each.get("types"))}
    return Athlete(
        id=id,
        basics=_basics(body),
        weight_kg=between(dig(body, "icu_weight"), *WEIGHTS_KG),
        fitness=_fitness(settings),
        thresholds=_thresholds(settings, today),
    )


def _basics(body: object) -> Basics:
    pounds = dig(body, "weight_pref_lb")
    return Basics(
        name=text(dig(body, "name")),
        timezone=zone_name(dig(body, "timezone")),
        units=_UNITS[pounds] if isinstance(pounds, bool) else None,
        birth_date=birth_date(dig(body, "icu_date_of_birth")),
        sex=_SEXES.get(text(dig(body, "sex"))),
    )


def _fitness(settings: dict[Sport, Json]) -> DeviceFitness:
    if not settings:
        return DeviceFitness()
    floors = {sport: _floors(each) for sport, each in settings.items() if sport == family(sport)}
    return DeviceFitness(
        hr_zone_floors={sport: each for sport, each in floors.items() if each} or None,
        by_sport={sport: _sport_thresholds(each) for sport, each in settings.items()},
    )


def _floors(group: Json) -> tuple[float, ...] | None:
    """It lists where each zone ends. Of seven zones, the last three are our fifth."""
    bounds = [found for each in as_list(group.get("hr_zones")) if (found := number(each)) is not None]
    if len(bounds) not in (5, 7) or not all(0 < low < high <= _HEART_RATES[1] for low, high in pairwise(bounds)):
        return None
    return (0, *(each + 1 for each in bounds[:4]))


def _sport_thresholds(group: object) -> SportThresholds:
    return SportThresholds(
        threshold_hr=between(dig(group, "lthr"), *_HEART_RATES),
        max_hr=between(dig(group, "max_hr"), *_HEART_RATES),
        speed=between(dig(group, "threshold_pace"), *_SPEEDS),  # in m/s, whatever `pace_units` says
    )


def _thresholds(settings: dict[Sport, Json], today: date) -> tuple[Threshold, ...]:
    sports: tuple[Sport, ...] = ("running", "cycling", "swimming")
    run, ride, swim = (_sport_thresholds(settings.get(each)) for each in sports)
    figures: dict[ThresholdKind, float | None] = {
        "ftp": between(dig(settings.get("cycling"), "ftp"), *_WATTS),
        "run_speed": run.speed,
        "swim_speed": swim.speed,
        "threshold_hr": run.threshold_hr or ride.threshold_hr,
        "max_hr": run.max_hr or ride.max_hr,
    }
    return tuple(
        Threshold(kind=kind, figure=figure, since=today, source="intervals")
        for kind, figure in figures.items()
        if figure
    )
