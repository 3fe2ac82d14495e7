"""What the connected sources have told of the athlete: who they are, their thresholds and records, and their habits."""

from datetime import timedelta

from app.engine.arguments import WEEKDAYS
from app.engine.person import Person
from app.records import fitness, history, weigh_ins
from app.training.duplicates import counted
from app.training.load.capacity import HABIT_DAYS, Habit, habits
from app.training.units import Units, minutes, rounded
from app.training.values import Json

_SPORTS_SHOWN = 6


async def baseline(person: Person) -> Json:
    """From what is stored. Zones, thresholds and records are only named, since other tools show them."""
    profile, today = await person.profile(), await person.today()
    units, body = profile.display_units, await weigh_ins.latest_body(person.store)
    devices = (await person.store.read(fitness.DEVICES)).values()
    workouts = await history.condensed(person.store, today - timedelta(days=HABIT_DAYS - 1), today)
    facts = {
        "name": profile.name,
        "age": profile.age_on(today),
        "sex": profile.sex,
        "height_cm": rounded(profile.height_cm),
        "weight": units.show_weight(body.weight_kg) if body else None,
    }
    held = {
        "heart rate zones (get_athlete)": any(each.hr_zone_floors for each in devices),
        "thresholds (get_athlete)": await person.store.read(fitness.THRESHOLDS),
        "running records (get_personal_records)": any(each.records for each in devices),
    }
    return {
        **facts,
        "also_known": [name for name, known in held.items() if known] or None,
        "habits": [_habit_shown(each, units) for each in habits(counted(workouts), today)[:_SPORTS_SHOWN]] or None,
        "unknown": [name for name, fact in facts.items() if fact is None] or None,
    }


def _habit_shown(habit: Habit, units: Units) -> Json:
    return {
        "sport": habit.sport,
        "over_days": habit.days,
        "workouts_per_week": rounded(habit.per_week),
        "duration_min_per_week": rounded(minutes(habit.weekly_s), 0),
        "distance_per_week": rounded(units.show_distance(habit.weekly_m)),
        "usual_days": [WEEKDAYS[each] for each in habit.weekdays] or None,
    }
