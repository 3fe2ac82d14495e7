"""The nutrition goal, and the targets that follow from it."""

from dataclasses import replace
from datetime import date, timedelta
from math import ceil
from typing import Annotated

from pydantic import Field

from app.coach.athlete_views import athlete_shown
from app.coach.body.weigh_in_entry import check_body_weight
from app.coach.history import workouts_of
from app.coach.planning.situation import stored_outlook
from app.engine.arguments import Arguments, Day, resolved
from app.engine.person import Person
from app.engine.sync import refresh
from app.errors import BadInput
from app.records import plan, weigh_ins
from app.records.profile import PROFILE
from app.training import body, deficits, nutrition
from app.training.choices import by_word, choose
from app.training.findings import Finding, raise_if_refused, refusal
from app.training.injuries.notes import ask_pregnant
from app.training.nutrition import ActivityLevel, DayTarget, NutritionAim, NutritionGoal, WeightProgress
from app.training.profile import Profile
from app.training.units import Units, rounded
from app.training.values import Json
from app.vault.reading import Draft, Reader
from app.vault.records import Record

GOAL = Record("nutrition_goal", NutritionGoal)

_TRAINING_DAYS = 28
_STALE_DAYS = 21
_AIMS: tuple[NutritionAim, ...] = ("cut", "maintain", "bulk")
_AIM_WORDS: dict[str, NutritionAim] = by_word(
    {"cut": "lose lose_weight fat_loss", "maintain": "maintenance recomp", "bulk": "gain gain_weight lean_bulk"}
)


class GoalEntry(Arguments):
    goal: Annotated[NutritionAim, resolved(lambda word: choose(word, "goal", _AIMS, _AIM_WORDS))] | None = None
    goal_weight: Annotated[float, Field(ge=0)] | None = None
    weekly_rate: Annotated[float | None, Field(ge=0, description="weight to lose or gain; 0 clears")] = None
    start_date: Day | None = None
    activity: Annotated[ActivityLevel | None, Field(description="outside training")] = None
    protein_g_per_kg: Annotated[float, Field(ge=0, le=4)] | None = None


class TargetsQuery(Arguments):
    date: Day | None = None


async def goal_shown(reader: Reader, units: Units) -> Json | None:
    goal, goal_kg = await reader.read(GOAL), await weigh_ins.goal_weight_kg(reader)
    if goal == NutritionGoal() and goal_kg is None:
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
        await weigh_ins.store_goal(draft, "spotter", units.to_kg(entry.goal_weight))
    draft.put(GOAL, goal)
    latest = await weigh_ins.latest_body(draft)
    findings = check_body_weight("goal_weight", units.to_kg(entry.goal_weight) or None, units)
    findings += _rate_findings(entry, goal, latest.weight_kg if latest else None, units)
    after = await goal_shown(draft, units)
    findings += await _deficit_findings(draft, entry, goal, today, units)
    return {} if after == before else {"nutrition": {"from": before, "to": after}}, raise_if_refused(findings)


async def unsafe_cut(reader: Reader, day: date) -> tuple[Finding, ...]:
    """A warning if what is now known of the person has set their cut aside."""
    if (await reader.read(GOAL)).aim != "cut":
        return ()
    latest, goal_kg = await weigh_ins.latest_body(reader), await weigh_ins.goal_weight_kg(reader)
    why = deficits.why_unsafe(await reader.read(PROFILE), latest.weight_kg if latest else None, goal_kg, day)
    return (deficits.cut_paused(why),) if why else ()


async def get_nutrition_targets(person: Person, query: TargetsQuery) -> Json:
    profile, today = await person.profile(), await person.today()
    day, units = query.date or today, profile.display_units
    await refresh(person, "body")
    latest = await weigh_ins.latest_body(person.store, day)
    if latest is None:
        note = f"No body weight is known by {day}. Ask, then log_bodyweight."
        return {"units": units, "athlete": athlete_shown(profile), "note": note}
    stated, goal_kg = await person.store.read(GOAL), await weigh_ins.goal_weight_kg(person.store)
    if stated.since and day < stated.since:
        stated = replace(stated, aim="maintain")
    paused = nutrition.why_maintain(stated, latest, profile, day, goal_kg)
    goal = replace(stated, aim="maintain") if paused else stated
    end = min(day, today)
    readings = await weigh_ins.between(person.store, (stated.since or day) - nutrition.STARTING_WEIGHT_WITHIN, day)
    progress = nutrition.progress(stated, readings, end, goal_kg)
    findings = await unsafe_cut(person.store, day) if paused and day >= today else ()
    findings += tuple(ask_pregnant(profile.own_words, pregnant=profile.pregnant))
    known = {
        "units": units,
        "athlete": athlete_shown(profile),
        "goal": stated.aim,
        "goal_weight": units.show_weight(goal_kg),
        "target_weekly_change": units.show_weight(goal.weekly_change_kg(latest.weight_kg) or None),
        "body": _body(latest, units),
        "progress": progress and _progress(progress, units),
    }
    resting = nutrition.resting_energy(latest, profile, day)
    if resting is None:
        return known | {"findings": findings or None, "note": _missing_profile_note(profile)}
    workouts = await workouts_of(person, end - timedelta(days=_TRAINING_DAYS - 1), end)
    trained = nutrition.training_kcal(workouts, latest.weight_kg)
    planned = await _planned_kcal(person, day, latest.weight_kg) if day >= today else 0
    rest_day, training_day, this_day = (
        nutrition.day_target(goal, latest, resting, kcal)
        for kcal in (0, nutrition.usual_training_kcal(trained, latest.weight_kg), trained.get(day, 0) + planned)
    )
    undecided = day >= today and day not in trained and not planned
    least = min(each.kcal - each.training_kcal for each in (rest_day, training_day, this_day))
    remarks = {
        f"{paused}, so these targets maintain weight.": paused,
        "These targets leave out the extra needs of pregnancy, which the midwife or doctor sets.": profile.pregnant,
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
        "findings": [*findings, *deficits.check_energy(least, latest.lean_mass_kg)] or None,
        "note": " ".join(remark for remark, applies in remarks.items() if applies) or None,
    }


async def _planned_kcal(person: Person, day: date, weight_kg: float) -> float:
    """For what is still to do that day: neither done nor blocked by an injury."""
    if not await plan.between(person.store, day, day):
        return 0
    outlook = await stored_outlook(person.store, person.now())
    to_do = (each for each in outlook.review.to_do if each.day == day)
    return nutrition.planned_kcal(to_do, outlook.situation.speeds, weight_kg)


async def _deficit_findings(
    reader: Reader, entry: GoalEntry, goal: NutritionGoal, today: date, units: Units
) -> list[Finding]:
    """A goal weight that is too low is judged as a cut, unless the person is gaining towards it."""
    profile, latest = await reader.read(PROFILE), await weigh_ins.latest_body(reader)
    weight_kg, goal_kg = latest.weight_kg if latest else None, await weigh_ins.goal_weight_kg(reader)
    sets_cut = goal.aim == "cut" and (entry.goal or entry.goal_weight or entry.weekly_rate)
    gaining = goal.aim == "bulk" or (weight_kg and goal_kg and goal_kg >= weight_kg)
    too_low = entry.goal_weight and deficits.is_underweight(goal_kg, profile) and not gaining
    return deficits.check_cut(profile, weight_kg, goal_kg, today, units) if sets_cut or too_low else []


def _rate_findings(entry: GoalEntry, goal: NutritionGoal, weight_kg: float | None, units: Units) -> list[Finding]:
    if not entry.weekly_rate or not goal.weekly_kg:
        return []
    if goal.aim == "maintain":
        message, fix = "A rate needs a direction.", "Set goal to cut or bulk as well."
        return [refusal("rate_without_goal", "weekly_rate", message, fix)]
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


def _missing_profile_note(profile: Profile) -> str:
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


def _progress(progress: WeightProgress, units: Units) -> Json:
    no_rate = "A rate needs three weigh-ins over a week or more, in the last four weeks."
    return {
        "start_date": progress.start,
        "start_weight": units.show_weight(progress.start_kg),
        "change": units.show_weight(progress.change_kg),
        "weekly_change": units.show_weight(progress.weekly_kg),
        "pace": progress.pace,
        "goal_date": progress.goal_day,
        "note": no_rate if progress.weekly_kg is None else None,
    }
