"""Where injuries are kept, and the gate as it stands for one person now."""

from dataclasses import replace
from datetime import date, datetime, timedelta
from statistics import median
from zoneinfo import ZoneInfo

from app.coach.endurance.fitness import thresholds
from app.coach.exercises.catalogue import built_in_catalogue
from app.coach.exercises.personal import OWN_EXERCISES, catalogue_of
from app.coach.person import PROFILE
from app.coach.workouts import history
from app.training.endurance.thresholds import Thresholds
from app.training.exercises import Catalogue, Tag
from app.training.injuries import rules
from app.training.injuries.activities import Runner
from app.training.injuries.custom import as_judged
from app.training.injuries.gate import Gate
from app.training.injuries.injury import Injury, UnclearInjury
from app.training.injuries.waivers import Waiver
from app.training.strength.history import LiftHistory, lift_histories
from app.training.strength.progression import working_weight
from app.training.values import value
from app.training.workouts import Workout
from app.vault.reading import Reader
from app.vault.records import Record

_LIFTS_BEFORE = timedelta(days=180)  # an older working weight says little about today's
_USUAL_PACE_OVER = timedelta(days=90)


@value
class Injuries:
    known: tuple[Injury, ...] = ()
    unclear: tuple[UnclearInjury, ...] = ()
    filed: tuple[str, ...] = ()  # every id ever taken from a provider, so that a deleted one does not return


INJURIES = Record("injuries", Injuries)
WAIVERS = Record("exceptions", tuple[Waiver, ...])
# By custom exercise: tags that its name or muscles imply, and that the athlete has confirmed it does not have.
DISOWNED = Record("disowned_tags", dict[str, frozenset[Tag]])


async def gate_of(reader: Reader, now: datetime) -> Gate:
    """Call it with the draft that is about to be saved, and `person.now()`. It calls no provider."""
    return await reader.derived(gate_on, await first_judged_day(reader, now))


async def first_judged_day(reader: Reader, now: datetime) -> date:
    """Today, except that moving the time zone forward must not turn today into a past day, which nothing judges."""
    zones = [ZoneInfo(each.zone) for each in (await reader.read(INJURIES)).known if each.is_open]
    return min(
        [(await reader.read(PROFILE)).calendar.local(now).date(), *(now.astimezone(zone).date() for zone in zones)]
    )


async def gate_on(reader: Reader, today: date) -> Gate:
    profile, stored = await reader.read(PROFILE), await reader.read(INJURIES)
    injuries = tuple(each for each in stored.known if each.is_open)
    gate = Gate(
        today=today,
        catalogue=await catalogue_of(reader),
        injuries=injuries,
        unclear=stored.unclear,
        waivers=await reader.read(WAIVERS),
        units=profile.display_units,
    )
    if not injuries:
        return gate
    since = min(each.recorded_at.date() for each in injuries) - _LIFTS_BEFORE
    done = await history.stored(reader, since, today + timedelta(days=2))
    lifts = lift_histories(done, gate.catalogue)
    return replace(
        gate,
        catalogue=await _as_judged(reader, gate.catalogue),
        done=tuple(each for each in done if each.day >= today - timedelta(days=1)),
        working_kg={each.id: _working_weights(lifts, each.recorded_at.date()) for each in injuries},
        runner=_runner(done, await thresholds(reader), today),
    )


async def _as_judged(reader: Reader, catalogue: Catalogue) -> Catalogue:
    custom, disowned = (await reader.read(OWN_EXERCISES)).custom, await reader.read(DISOWNED)
    judged = [as_judged(each, built_in_catalogue(), disowned.get(each.id, frozenset())) for each in custom]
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
        speed=usual or rules.ASSUMED_SPEED,
        easy_speed=easy or rules.ASSUMED_EASY_SPEED,
        easy_hr=heart * rules.EASY_SHARE_OF_THRESHOLD_HR if heart else rules.ASSUMED_EASY_HR,
    )
