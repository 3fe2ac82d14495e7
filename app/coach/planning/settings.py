"""The planning part of the athlete's profile, as the chat sends and sees it."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from datetime import date
from typing import Annotated, Self

from pydantic import Field, WithJsonSchema, model_validator

from app.coach.planning.words import (
    OPTIONAL,
    PoolLength,
    SportWord,
    one_of,
    pool_shown,
    recurrence_named,
    recurrence_shown,
)
from app.engine.arguments import AS_TEXT, WEEKDAYS, Arguments, Name, Text, resolved, weekday_named
from app.engine.consent import Approval, require_approval
from app.engine.results import plain
from app.errors import BadInput
from app.records.plan import SETTINGS
from app.training.choices import choose
from app.training.plans.rules import PlanLimits
from app.training.plans.settings import Commitment, GoalBalance, PlanSettings, Recurrence
from app.training.plans.targets import STARTER_TARGETS, WeeklyTarget
from app.training.profile import Experience
from app.training.season.templates import RACE_KINDS, RaceKind, TemplateEdit
from app.training.units import Units, minutes
from app.training.values import Json
from app.vault.reading import Draft, Reader

_LIMITS_IN_WORDS = {
    "run_warn_pct": "Warn of a run only over {new}% of your longest recent one, instead of {old}%.",
    "run_refuse_pct": "Refuse a run only over {new}% of your longest recent one, instead of {old}%.",
    "week_warn_pct": "Warn of a week only over {new}% of your biggest recent one, instead of {old}%.",
    "week_refuse_pct": "Refuse a running week only over {new}% of your biggest recent one, instead of {old}%.",
    "hard_days_in_row": "Allow {new} hard days in a row without a warning, instead of {old}.",
    "leg_sets": "Warn of leg work before a key run only from {new} hard sets, instead of {old}.",
}


_When = Annotated[
    Recurrence, resolved(recurrence_named), WithJsonSchema({"type": "string", "description": "weekday or date"})
]
_Ability = Annotated[Experience, one_of("ability", Experience), AS_TEXT]
_Minutes = Annotated[float, Field(ge=1, le=6000)]
_Percent = Annotated[int, Field(ge=100, le=300)]
_Weeks = Annotated[int, Field(ge=0, le=16)]
_Share = Annotated[int, Field(ge=0, le=100)]


class TargetEntry(Arguments):
    sports: Annotated[list[SportWord], Field(max_length=10)] | None = None
    count: Annotated[int, Field(ge=1, le=30)] | None = None
    duration_min: _Minutes | None = None
    distance: Annotated[float, Field(gt=0, le=2000)] | None = None
    each_min: _Minutes | None = None

    @model_validator(mode="after")
    def _measured(self) -> Self:
        if not (self.count or self.duration_min or self.distance):
            raise ValueError("A target needs a count, duration_min or distance.")
        return self


class CommitmentEntry(Arguments):
    name: Name
    day: _When
    sport: Annotated[SportWord | None, OPTIONAL] = None
    duration_min: Annotated[_Minutes | None, Field(description="without sport: time free")] = None


class BalanceEntry(Arguments):
    race: _Share = 0
    fun: _Share = 0
    physique: _Share = 0

    @model_validator(mode="after")
    def _whole(self) -> Self:
        if self.race + self.fun + self.physique not in (0, 100):
            raise ValueError("These are percentages, and must add up to 100. All zero clears the balance.")
        return self


class LimitsEntry(Arguments):
    run_warn_pct: _Percent | None = None
    run_refuse_pct: _Percent | None = None
    week_warn_pct: _Percent | None = None
    week_refuse_pct: _Percent | None = None
    hard_days_in_row: Annotated[int, Field(ge=1, le=7)] | None = None
    leg_sets: Annotated[int, Field(ge=1, le=40)] | None = None


class TemplateEntry(Arguments):
    kind: Annotated[RaceKind, resolved(lambda word: choose(word, "kind of race", RACE_KINDS, {})), AS_TEXT]
    taper_weeks: _Weeks | None = None
    peak_weeks: _Weeks | None = None
    build_weeks: _Weeks | None = None
    key_workouts: Annotated[list[Name], Field(max_length=6)] | None = None


class SettingsEntry(Arguments):
    weekly_targets: Annotated[list[TargetEntry], Field(max_length=20)] | None = None
    commitments: Annotated[list[CommitmentEntry], Field(max_length=50)] | None = None
    blocked_days: Annotated[list[_When], Field(max_length=100)] | None = None
    long_day: Annotated[str, Field(max_length=20)] | None = None
    preferences: Text | None = None
    swim_ability: Annotated[_Ability | None, OPTIONAL] = None
    pool: Annotated[PoolLength | None, OPTIONAL] = None
    pilates_ability: Annotated[_Ability | None, OPTIONAL] = None
    goal_balance: BalanceEntry | None = None
    limits: LimitsEntry | None = None
    race_templates: Annotated[list[TemplateEntry], Field(max_length=len(RACE_KINDS))] | None = None


async def change_settings(
    draft: Draft, entry: SettingsEntry | None, units: Units, today: date, approval: Approval | None
) -> Json:
    """What differs afterwards, by name. A limit is loosened only with the athlete's own approval."""
    if entry is None:
        return {}
    before = await draft.read(SETTINGS)
    after = replace(before, **_schedule_changes(entry, units), **_method_changes(entry, before.limits))
    after = replace(after, targets=tuple(_dated(each, before.targets, today) for each in after.targets))
    old, new = asdict(before.limits), asdict(after.limits)
    loosened = after.limits.looser_than(before.limits)
    require_approval(approval, [_LIMITS_IN_WORDS[name].format(old=old[name], new=new[name]) for name in loosened])
    draft.put(SETTINGS, after)
    was, now = plain(_shown(before, units)), plain(_shown(after, units))
    return {name: {"from": was.get(name), "to": now.get(name)} for name in was | now if was.get(name) != now.get(name)}


async def settings_shown(reader: Reader, units: Units) -> Json:
    settings = await reader.read(SETTINGS)
    offered = None if settings.targets else [target_shown(each, units) for each in STARTER_TARGETS]
    return _shown(settings, units) | {"starter_targets_to_offer": offered}


def target_shown(target: WeeklyTarget, units: Units) -> Json:
    return {
        "sports": target.sports or None,
        "count": target.count,
        "duration_min": minutes(target.duration_s),
        "distance": units.show_distance(target.distance_m),
        "each_min": minutes(target.each_s),
    }


def commitment_shown(each: Commitment) -> Json:
    day = recurrence_shown(each.when)
    return {"name": each.name, "day": day, "sport": each.sport, "duration_min": minutes(each.duration_s)}


def _schedule_changes(entry: SettingsEntry, units: Units) -> Json:
    changes: Json = {}
    if entry.weekly_targets is not None:
        changes["targets"] = tuple(_target(each, units) for each in entry.weekly_targets)
    if entry.commitments is not None:
        changes["commitments"] = tuple(
            Commitment(name=each.name, when=each.day, sport=each.sport, duration_s=_seconds(each.duration_min))
            for each in entry.commitments
        )
    if entry.blocked_days is not None:
        changes["blocked_days"] = tuple(dict.fromkeys(entry.blocked_days))
    if entry.long_day is not None:
        changes["long_weekday"] = WEEKDAYS.index(weekday_named(entry.long_day)) if entry.long_day else None
    as_given = ("preferences", "swim_ability", "pool", "pilates_ability")
    return changes | {name: given or None for name in as_given if (given := getattr(entry, name)) is not None}


def _method_changes(entry: SettingsEntry, limits: PlanLimits) -> Json:
    changes: Json = {}
    if entry.goal_balance:
        balance = GoalBalance(**entry.goal_balance.model_dump())
        changes["goal_balance"] = None if balance == GoalBalance() else balance
    if entry.limits:
        changes["limits"] = limits = replace(limits, **entry.limits.model_dump(exclude_none=True))
        if limits.run_warn_pct > limits.run_refuse_pct or limits.week_warn_pct > limits.week_refuse_pct:
            raise BadInput("A limit that warns cannot be above the one that refuses. Change both.")
    if entry.race_templates is not None:
        changes["templates"] = {
            each.kind: TemplateEdit(
                **each.model_dump(exclude={"kind", "key_workouts"}), key_workouts=tuple(each.key_workouts or ())
            )
            for each in entry.race_templates
        }
    return changes


def _target(entry: TargetEntry, units: Units) -> WeeklyTarget:
    return WeeklyTarget(
        sports=tuple(dict.fromkeys(entry.sports or ())),
        count=entry.count,
        duration_s=_seconds(entry.duration_min),
        distance_m=units.to_metres(entry.distance),
        each_s=_seconds(entry.each_min),
    )


def _dated(target: WeeklyTarget, before: Sequence[WeeklyTarget], today: date) -> WeeklyTarget:
    """One that is sent again unchanged is not new."""
    return next((each for each in before if each == target), replace(target, since=today))


def _shown(settings: PlanSettings, units: Units) -> Json:
    return {
        "weekly_targets": [target_shown(each, units) for each in settings.targets] or None,
        "commitments": [commitment_shown(each) for each in settings.commitments] or None,
        "blocked_days": [recurrence_shown(each) for each in settings.blocked_days] or None,
        "long_day": None if settings.long_weekday is None else WEEKDAYS[settings.long_weekday],
        "preferences": settings.preferences,
        "swim_ability": settings.swim_ability,
        "pool": pool_shown(settings.pool),
        "pilates_ability": settings.pilates_ability,
        "goal_balance": settings.goal_balance,
        "limits": settings.limits,
        "race_templates": [{"kind": kind, **asdict(edit)} for kind, edit in settings.templates.items()] or None,
    }


def _seconds(minutes: float | None) -> float | None:
    return minutes and minutes * 60
