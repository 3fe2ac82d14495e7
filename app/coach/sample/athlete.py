"""Filling an empty account with the sample athlete. The same date always gives the same history."""

from dataclasses import replace
from datetime import date, datetime, time, timedelta

from app.coach.athlete import AthleteUpdate, update_athlete
from app.coach.planning.races import RaceEntry, save_race
from app.coach.planning.weeks import PlanUpdate, update_weekly_plan
from app.coach.sample import training
from app.engine.person import Person
from app.records import recordings, weigh_ins, wellness
from app.training.body import WeighIn
from app.training.recovery.days import Sleep, Wellness
from app.training.values import Json
from app.vault.reading import Draft

NAME = "Sample athlete (invented data)"

_PLANNED_DAYS = 21  # last week, this and the next, so that any weekday has a plan behind it and ahead
_RACE_AFTER = timedelta(weeks=8, days=6)  # from last week's Monday
_RACE = {"name": "Sample half marathon", "sport": "running", "distance": 21.1, "goal_time": "1:48:00"}

_WEIGHED_ON = (0, 2, 5)


async def fill(person: Person, years: int = 1) -> None:
    """So many years of lifting, running, sleep and weight up to yesterday, last night's sleep, a race and a plan."""
    now = (await person.profile()).calendar.local(person.now())
    today = now.date()
    first, monday = today - timedelta(days=365 * years), today - timedelta(days=today.weekday() + 7)
    await update_athlete(person, AthleteUpdate.model_validate(_profile(first, today)))
    await _store_days(person, _sample_days(first, monday, today))
    # Only days to come can be planned, so the plan is made as of that Monday, and the days since then happen.
    on_monday = datetime.combine(monday, time.min, now.tzinfo)
    planner = replace(person, services=replace(person.services, clock=lambda: on_monday))
    await save_race(planner, RaceEntry.model_validate(_RACE | {"date": str(monday + _RACE_AFTER)}))
    plan = map(training.planned, _sample_days(monday, monday + timedelta(days=_PLANNED_DAYS), today))
    await update_weekly_plan(planner, PlanUpdate.model_validate({"workouts": list(plan)}))
    await _store_days(person, _sample_days(monday, today + timedelta(days=1), today))


def _profile(first: date, today: date) -> Json:
    targets = [{"sports": ["strength"], "count": 3}, {"sports": ["running"], "count": 3}]
    return {
        "name": NAME,
        "notes": "Everything here is invented, to show what Spotter does.",
        "goals": "Run a half marathon in 1:48 and keep the squat above 100 kg.",
        "timezone": "UTC",
        "units": "metric",
        "birth_date": f"{today.year - 36}-05-14",
        "sex": "male",
        "height_cm": 180,
        "experience": "intermediate",
        "threshold_pace": "4:55",
        "threshold_hr": 168,
        "max_hr": 187,
        "resting_hr": 50,
        "thresholds_from": str(first),
        "planning": {"weekly_targets": targets, "long_day": "sunday"},
    }


def _sample_days(start: date, before: date, today: date) -> list[training.SampleDay]:
    return [training.SampleDay(start + timedelta(days=offset), today) for offset in range((before - start).days)]


async def _store_days(person: Person, samples: list[training.SampleDay]) -> None:
    over = [each for each in samples if each.day < each.today]

    async def store(draft: Draft) -> None:
        await recordings.store(draft, "spotter", list(filter(None, map(training.done, over))))
        await weigh_ins.store(draft, "spotter", list(filter(None, map(_weigh_in, over))))
        await wellness.store(draft, "spotter", map(_wellness, samples))

    await person.store.change(store)


def _wellness(sample: training.SampleDay) -> Wellness:
    """One draw says how good the night was, so sleep, pulse and HRV move together."""
    rng = sample.rng("night")
    night = max(-2.5, min(rng.gauss(), 2))
    asleep_s = 60 * round(472 + 25 * night + (20 if sample.day.weekday() >= 5 else 0))
    deep_s, rem_s = (60 * round(asleep_s / 60 * rng.uniform(*share)) for share in ((0.15, 0.21), (0.19, 0.25)))
    return Wellness(
        day=sample.day,
        sleep=Sleep(
            asleep_s=asleep_s,
            deep_s=deep_s,
            rem_s=rem_s,
            light_s=asleep_s - deep_s - rem_s,
            awake_s=60 * rng.randint(8, 30),
            score=round(82 + 5 * night + rng.uniform(-3, 3)),
        ),
        hrv_ms=round(50 + 14 * sample.form + 3 * night + rng.gauss(0, 3)),
        resting_hr=round(57 - 7 * sample.form - night + rng.gauss(0, 1)),
        stress=round(28 - 3 * night + rng.uniform(-5, 5)),
        steps=rng.randint(6500, 14_000),
    )


def _weigh_in(sample: training.SampleDay) -> WeighIn | None:
    if sample.day.weekday() not in _WEIGHED_ON:
        return None
    rng = sample.rng("scale")
    return WeighIn(
        source="spotter",
        key=f"sample_{sample.day}",
        day=sample.day,
        clock=time(6, 45),
        weight_kg=round(84 - 7 * sample.form + rng.gauss(0, 0.3), 1),
        body_fat_pct=round(24 - 8 * sample.form + rng.gauss(0, 0.3), 1),
    )
