"""The nutrition goal, and the targets that follow from it."""

from dataclasses import replace
from datetime import date, timedelta
from math import ceil
from typing import Annotated

from pydantic import Field

from app.coach.arguments import Arguments, Day, resolved
from app.coach.body import weigh_ins
from app.coach.body.weigh_in_entry import impossible_weight
from app.coach.person import Person
from app.coach.planning import stored as plan
from app.coach.planning.situation import stored_outlook
from app.coach.sources.sync import refresh
from app.coach.workouts import history
from app.errors import BadInput
from app.training import body, nutrition
from app.training.findings import Finding, accepted
from app.training.nutrition import Activity, Aim, DayTarget, Goal, Progress
from app.training.profile import Profile
from app.training.sports import choose
from app.training.units import Units, rounded
from app.training.values import Json
from app.vault.reading import Draft, Reader
from app.vault.records import Record

GOAL = Record("nutrition_goal", Goal)

_TRAINING_DAYS = 28
_STALE_DAYS = 21
_AIMS: tuple[Aim, ...] = ("cut", "maintain", "bulk")
_AIM_WORDS: dict[str, Aim] = {
    "lose": "cut", "lose_weight": "cut", "fat_loss": "cut", "maintenance": "maintain", "recomp": "maintain",
    "gain": "bulk", "gain_weight": "bulk", "lean_bulk": "bulk",
}  # fmt: skip


class GoalEntry(Arguments):
    goal: Annotated[Aim, resolved(lambda word: choose(word, "goal", _AIMS, _AIM_WORDS))] | None = None
    goal_weight: Annotated[float, Field(ge=0)] | None = None
    weekly_rate: Annotated[float | None, Field(ge=0, description="weight to lose or gain; 0 clears")] = None
    start_date: Day | None = None
    activity: Annotated[Activity | None, Field(description="outside training")] = None
    protein_g_per_kg: Annotated[float, Field(ge=0, le=4)] | None = None


class TargetsQuery(Arguments):
    date: Day | None = None


async def goal_shown(reader: Reader, units: Units) -> Json | None:
    goal, goal_kg = await reader.read(GOAL), await weigh_ins.goal_weight_kg(reader)
    if goal == Goal() and goal_kg is None:
        return None
    return {
        "goal": goal.aim,
        "goal_weight": units.show_weight(goal_kg),
        "weekly_rate": units.show_weight(goal.weekly_kg),
        "start_date": goal.since,
        "activity": goal.activity,
        "protein_g_per_kg": goal.protein_g_per_kg,
    }


async def change_goal(
    draft: Draft, entry: GoalEntry | None, units: Units, today: date
) -> tuple[Json, tuple[Finding, ...]]:
    """What changed, and any warnings. A new aim starts today, at the usual rate. A 0 clears a figure."""
    if entry is None:
        return {}, ()
    if entry.start_date and entry.start_date > today:
        raise BadInput(f"nutrition.start_date is still to come: it is {today} for this person. Set it on the day.")
    goal, before = await draft.read(GOAL), await goal_shown(draft, units)
    if entry.goal and entry.goal != goal.aim:
        goal = replace(goal, aim=entry.goal, since=today, weekly_kg=None)
    goal = replace(goal, since=entry.start_date or goal.since, activity=entry.activity or goal.activity)
    if entry.weekly_rate is not None:
        goal = replace(goal, weekly_kg=units.to_kg(entry.weekly_rate) or None)
    if entry.protein_g_per_kg is not None:
        goal = replace(goal, protein_g_per_kg=entry.protein_g_per_kg or None)
    if entry.goal_weight is not None:
        await weigh_ins.file_goal(draft, "spotter", units.to_kg(entry.goal_weight))
    draft.put(GOAL, goal)
    latest = await weigh_ins.latest_body(draft)
    findings = impossible_weight("goal_weight", units.to_kg(entry.goal_weight) or None, units)
    findings += _rate_findings(entry, goal, latest.weight_kg if latest else None, units)
    after = await goal_shown(draft, units)
    return {} if after == before else {"nutrition": {"from": before, "to": after}}, accepted(findings)


async def get_nutrition_targets(person: Person, query: TargetsQuery) -> Json:
    profile, today = await person.profile(), await person.today()
    day, units = query.date or today, profile.display_units
    await refresh(person, "body")
    readings = [each for each in await weigh_ins.readings(person.store) if each.day <= day]
    latest = body.latest(readings)
    if latest is None:
        return {"units": units, "note": f"No body weight is known by {day}. Ask, then log_bodyweight."}
    stated, goal_kg = await person.store.read(GOAL), await weigh_ins.goal_weight_kg(person.store)
    if stated.since and day < stated.since:
        stated = replace(stated, aim="maintain")
    paused = nutrition.why_maintain(stated, latest, profile, day, goal_kg)
    goal = replace(stated, aim="maintain") if paused else stated
    progress = nutrition.progress(stated, readings, min(day, today), goal_kg)
    known = {
        "units": units,
        "goal": stated.aim,
        "goal_weight": units.show_weight(goal_kg),
        "target_weekly_change": units.show_weight(goal.weekly_change_kg(latest.weight_kg) or None),
        "body": _body(latest, units),
        "progress": progress and _progress(progress, units),
    }
    resting = nutrition.resting_energy(latest, profile, day)
    if resting is None:
        return known | {"note": _what_is_missing(profile)}
    end = min(day, today)
    trained = nutrition.training_kcal(
        await history.workouts(person, end - timedelta(days=_TRAINING_DAYS - 1), end), latest.weight_kg
    )
    planned = await _planned_kcal(person, day, latest.weight_kg) if day >= today else 0
    rest_day, training_day, this_day = (
        nutrition.day_target(goal, latest, resting, kcal)
        for kcal in (0, nutrition.usual_training_kcal(trained, latest.weight_kg), trained.get(day, 0) + planned)
    )
    undecided = day >= today and day not in trained and not planned
    remarks = {
        f"{paused}, so these targets maintain weight.": paused,
        "A target was raised to resting energy, so the loss will be slower than the goal.": rest_day.floored,
        f"No workout is recorded or planned for {day}: if they train, use training_day.": undecided,
        "Without recent workouts, training_day assumes an hour of lifting.": not trained,
        "Light activity outside training is assumed: set it in update_athlete's nutrition.": not goal.activity,
        f"The last weight is from {latest.day}: ask for a new one.": (end - latest.day).days > _STALE_DAYS,
    }
    return known | {
        "resting_kcal": rounded(resting.kcal),
        "formula": resting.formula,
        "today": {"date": day, "trained": day in trained, "planned_kcal": round(planned) or None, **_target(this_day)},
        "training_day": _target(training_day),
        "rest_day": _target(rest_day),
        "note": " ".join(remark for remark, applies in remarks.items() if applies) or None,
    }


async def _planned_kcal(person: Person, day: date, weight_kg: float) -> float:
    """For what is still to do that day: neither done nor blocked by an injury."""
    if not await plan.between(person.store, day, day):
        return 0
    now = await stored_outlook(person.store, person.now())
    return nutrition.planned_kcal(
        (each for each in now.review.to_do if each.day == day), now.situation.speeds, weight_kg
    )


def _rate_findings(entry: GoalEntry, goal: Goal, weight_kg: float | None, units: Units) -> list[Finding]:
    if not entry.weekly_rate or not goal.weekly_kg:
        return []
    if goal.aim == "maintain":
        message, fix = "A rate needs a direction.", "Set goal to cut or bulk as well."
        return [Finding(level="refuse", code="rate_without_goal", item="weekly_rate", message=message, fix=fix)]
    weight_kg = weight_kg or 100  # until one is known; targets hold the rate to the real weight
    brisk = nutrition.BRISK_SHARE * weight_kg
    if goal.weekly_kg <= brisk:
        return []
    return [
        Finding(
            level="refuse" if goal.weekly_kg > nutrition.FASTEST_SHARE * weight_kg else "warn",
            code="rate_too_fast",
            item="weekly_rate",
            message="Over 1% of body weight a week costs muscle in a cut, and adds mostly fat in a bulk.",
            fix=f"Choose at most {units.say_weight(brisk)} a week.",
        )
    ]


def _what_is_missing(profile: Profile) -> str:
    missing = ", ".join(name for name in ("height_cm", "birth_date", "sex") if getattr(profile, name) is None)
    return f"No targets yet. Give update_athlete their {missing}, or give log_bodyweight their body_fat_pct."


def _body(latest: body.Body, units: Units) -> Json:
    return {
        "date": latest.day,
        "weight": units.show_weight(latest.weight_kg),
        "body_fat_pct": rounded(latest.body_fat_pct),
        "body_fat_date": latest.body_fat_day,
        "lean_mass": units.show_weight(latest.lean_mass_kg),
    }


def _target(target: DayTarget) -> Json:
    return {
        "kcal": ceil(target.kcal),  # up, so that it never shows under resting energy
        "maintenance_kcal": ceil(target.maintenance_kcal),
        "protein_g": round(target.protein_g),
        "fat_g": round(target.fat_g),
        "carbs_g": round(target.carbs_g),
    }


def _progress(progress: Progress, units: Units) -> Json:
    return {
        "start_date": progress.start,
        "start_weight": units.show_weight(progress.start_kg),
        "change": units.show_weight(progress.change_kg),
        "weekly_change": units.show_weight(progress.weekly_kg),
        "pace": progress.pace,
        "goal_date": progress.goal_day,
        "note": "A rate needs three weigh-ins over a week or more, in the last four weeks."
        if progress.weekly_kg is None
        else None,
    }
