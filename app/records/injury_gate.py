"""The injury gate as it stands for one person now."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime, timedelta
from statistics import median
from zoneinfo import ZoneInfo

from app.records import history
from app.records.exercises import OWN_EXERCISES, built_in_catalogue, catalogue_of, stated_one_rep_maxes
from app.records.fitness import thresholds
from app.records.injuries import INJURIES, REMOVED_TAGS, WAIVERS
from app.records.profile import PROFILE
from app.records.returns import habits_before, returns_on
from app.training.duplicates import counted
from app.training.endurance.thresholds import Thresholds
from app.training.exercises import Catalogue
from app.training.injuries import rules
from app.training.injuries.activities import Runner, with_implied_tags
from app.training.injuries.gate import InjuryGate
from app.training.plans.lift_limits import lift_limits
from app.training.sports import INJURED_EASY_SPEED, INJURED_RUN_SPEED
from app.training.strength.history import LiftHistory, lift_histories
from app.training.strength.loads import adds_weight
from app.training.strength.progression import working_weight
from app.training.workouts import Workout
from app.vault.reading import Reader

_LIFTS_BEFORE = timedelta(days=180)  # an older working weight says little about today's
_USUAL_PACE_OVER = timedelta(days=90)


async def gate_of(reader: Reader, now: datetime) -> InjuryGate:
    """Call it with the draft that is about to be saved, and `person.now()`. It calls no provider."""
    return await reader.derived(gate_on, await first_judged_day(reader, now))


async def first_judged_day(reader: Reader, now: datetime) -> date:
    """Today, except that moving the time zone forward must not turn today into a past day, which nothing judges."""
    zones = [ZoneInfo(each.zone) for each in (await reader.read(INJURIES)).known if each.is_open]
    return min(
        [(await reader.read(PROFILE)).calendar.local(now).date(), *(now.astimezone(zone).date() for zone in zones)]
    )


async def gate_on(reader: Reader, today: date) -> InjuryGate:
    profile, stored = await reader.read(PROFILE), await reader.read(INJURIES)
    injuries = tuple(each for each in stored.known if each.is_open)
    gate = InjuryGate(
        today=today,
        catalogue=await catalogue_of(reader),
        injuries=injuries,
        unclear=stored.unclear,
        waivers=await reader.read(WAIVERS),
        units=profile.display_units,
        pregnant=bool(profile.pregnant),
    )
    returns = await returns_on(reader, today)
    if not (injuries or returns or gate.pregnant):
        return gate
    since = min([today, *(each.recorded_at.date() for each in injuries)]) - _LIFTS_BEFORE
    done = await history.condensed(reader, since, today + timedelta(days=2))
    lifts = lift_histories(done, gate.catalogue) if injuries else {}
    runner = _runner(counted(done), await thresholds(reader), today)
    returns = [replace(each, habits=await habits_before(reader, each.away_since, runner)) for each in returns]
    return replace(
        gate,
        catalogue=await _with_implied_tags(reader, gate.catalogue),
        done=tuple(each for each in done if each.day >= today - timedelta(days=1)),
        working_kg={each.id: _working_weights(lifts, each.recorded_at.date()) for each in injuries},
        runner=runner,
        returns=tuple(each for each in returns if each.ends >= today),
        ended_returns=tuple(each for each in returns if each.ends < today),
        one_rep_max_kg=await _one_rep_maxes(reader, done, gate.catalogue, today) if gate.pregnant else {},
    )


async def _with_implied_tags(reader: Reader, catalogue: Catalogue) -> Catalogue:
    custom, removed = (await reader.read(OWN_EXERCISES)).custom, await reader.read(REMOVED_TAGS)
    judged = [with_implied_tags(each, built_in_catalogue(), removed.get(each.id, frozenset())) for each in custom]
    return catalogue.with_own(custom=judged) if custom else catalogue


def _working_weights(lifts: dict[str, LiftHistory], injured_on: date) -> dict[str, float]:
    """As they were before the injury: later workouts would shrink a cap if they kept to it, and raise it if not."""
    weights = {}
    for id, lift in lifts.items():
        before = [each for each in lift.performances if each.day <= injured_on]
        weights[id] = working_weight(lift, before[-1] if before else lift.performances[0])
    return weights


def _runner(done: list[Workout], held: Thresholds, today: date) -> Runner:
    speeds = [
        each.distance_m / each.duration_s
        for each in done
        if each.sport == "running" and each.distance_m and each.duration_s and today - each.day <= _USUAL_PACE_OVER
    ]
    usual, threshold, heart = median(speeds or [0]), held.on("run_speed", today), held.on("threshold_hr", today)
    # Their own runs come first, since a threshold can be typed in.
    easy = usual * rules.EASY_SHARE_OF_USUAL_SPEED or (threshold or 0) * rules.EASY_SHARE_OF_THRESHOLD_SPEED
    return Runner(
        speed=usual or INJURED_RUN_SPEED,
        easy_speed=easy or INJURED_EASY_SPEED,
        easy_hr=heart * rules.EASY_SHARE_OF_THRESHOLD_HR if heart else rules.ASSUMED_EASY_HR,
        ftp=held.on("ftp", today),
    )


async def _one_rep_maxes(
    reader: Reader, done: Sequence[Workout], catalogue: Catalogue, today: date
) -> dict[str, float]:
    """Not for a lift of one's own body: the weight that is added to it says little about its limit."""
    stated = await stated_one_rep_maxes(reader)
    known = lift_limits(lift_histories(done, catalogue).values(), stated, today).one_rep_max_kg
    return {id: kg for id, kg in known.items() if not adds_weight(catalogue.get(id))}
