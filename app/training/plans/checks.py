"""Every check of a plan, as it stands or as a save would leave it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from app.training.findings import Finding
from app.training.plans import rules
from app.training.plans.legs import leg_concerns
from app.training.plans.pairing import ALIKE_WITHIN, pair
from app.training.plans.planned import PlannedWorkout, Size
from app.training.plans.situation import Concern, Situation
from app.training.plans.sizing import size_concerns
from app.training.plans.timing import timing_concerns
from app.training.values import value

_GRAVEST_FIRST = ("refuse", "warn", "note")


@value
class Review:
    to_do: tuple[PlannedWorkout, ...]  # from today on, and neither done nor blocked
    blocked: frozenset[str]  # the ids that an injury forbids
    concerns: tuple[Concern, ...]

    @property
    def findings(self) -> list[Finding]:
        return gravest_first([each.finding for each in self.concerns])

    @property
    def refused(self) -> frozenset[str]:
        """The ids that could not be saved now, for any reason."""
        return frozenset(id for each in self.concerns if each.refuses for id in each.ids)


def review(plan: Sequence[PlannedWorkout], situation: Situation) -> Review:
    """The saved plan, judged again on what is known today."""
    ahead = still_to_do(plan, situation)
    gate = situation.gate
    blocked = _blocked(plan, ahead, situation)
    to_do = [each for each in ahead if each.id not in blocked]
    concerns = [
        Concern.about(finding, each)
        for each in ahead
        for finding in blocked.get(each.id) or [f for f in gate.workout(each) if f.level != "refuse"]
    ]
    return Review(to_do=tuple(to_do), blocked=frozenset(blocked), concerns=(*concerns, *_concerns(to_do, situation)))


def check_save(
    before: Sequence[PlannedWorkout], named: Sequence[PlannedWorkout], situation: Situation
) -> list[Finding]:
    """What stands against making `named`, all from today on, the whole of their days.

    A fault on a day that the save leaves alone is a warning: it must not hold up the rest of the week.
    """
    days, gate = {each.day for each in named}, situation.gate
    plan = sorted([*(each for each in before if each.day not in days), *named], key=lambda each: each.day)
    ahead = still_to_do(plan, situation, fresh=[each for each in named if each not in before])
    # A new workout meets the gate even if something like it has been done today.
    new = [each for each in named if each in ahead or each not in before]
    kept = [each for each in plan if each.day not in days]
    blocked, ids = _blocked(kept, ahead, situation), {each.id for each in named}
    found = [finding for each in named for finding in _incomplete(each, situation)] + gate.plan(new, kept)
    found += [_elsewhere(finding) for findings in blocked.values() for finding in findings]
    for concern in _concerns([each for each in ahead if each.id not in blocked], situation):
        if concern.ids & ids:
            found.append(concern.finding)
        elif concern.refuses:
            found.append(_elsewhere(concern.finding))
    return gravest_first(found)


def too_big(plan: Sequence[PlannedWorkout], situation: Situation) -> frozenset[str]:
    """The ids with a refusal of the kind that an exception can lift: a length, a week's volume or a weight."""
    to_do = [each for each in plan if each.day >= situation.today]
    return frozenset(id for each in _size_concerns(to_do, situation) if each.refuses for id in each.ids)


def still_to_do(
    plan: Sequence[PlannedWorkout], situation: Situation, fresh: Sequence[PlannedWorkout] = ()
) -> list[PlannedWorkout]:
    """From today on, without what today's workouts have answered. This morning's jog is not a long run just written."""
    today = situation.today
    pairs = pair(
        [each for each in plan if each.day == today],
        [each for each in situation.done if each.day == today],
        today=today,
        synced_on=today,
        speeds=situation.speeds,
    ).pairs
    done = {
        each.planned.id
        for each in pairs
        if each.done and (each.planned not in fresh or (each.deviation or 0) >= -ALIKE_WITHIN)
    }
    return [each for each in plan if each.day >= today and each.id not in done]


def gravest_first(findings: Sequence[Finding]) -> list[Finding]:
    return sorted(dict.fromkeys(findings), key=lambda each: _GRAVEST_FIRST.index(each.level))


def _blocked(
    plan: Sequence[PlannedWorkout], ahead: Sequence[PlannedWorkout], situation: Situation
) -> dict[str, list[Finding]]:
    """The gate sees the whole plan, since it sets today's done workouts against it by itself."""
    open_ids = {each.id for each in ahead}
    return {id: findings for id, findings in situation.gate.blocked(plan).items() if id in open_ids}


def _concerns(to_do: Sequence[PlannedWorkout], situation: Situation) -> list[Concern]:
    return [*_size_concerns(to_do, situation), *leg_concerns(to_do, situation), *timing_concerns(to_do, situation)]


def _size_concerns(to_do: Sequence[PlannedWorkout], situation: Situation) -> list[Concern]:
    lifts = [Concern.about(finding, each) for each in to_do for finding in _too_heavy(each, situation)]
    return [*size_concerns(to_do, situation), *lifts]


def _incomplete(workout: PlannedWorkout, situation: Situation) -> Iterator[Finding]:
    def refusal(code: str, message: str, fix: str) -> Finding:
        return Finding(level="refuse", code=code, item=workout.label, message=message, fix=fix)

    if (ahead := (workout.day - situation.today).days) > rules.HORIZON_DAYS:
        message = f"This is {ahead} days from today ({situation.today}); a plan reaches {rules.HORIZON_DAYS}."
        yield refusal("too_far_ahead", message, "Check the date. Later weeks belong in save_program.")
    if workout.sport == "rest":
        return
    if not workout.purpose:
        yield refusal("missing_purpose", "It has no purpose.", "Say in `purpose` what it is for.")
    if workout.intensity is None:
        yield refusal("missing_intensity", "It has no intensity.", "Give one, such as easy, moderate or threshold.")
    sized = any(each != Size() for each in workout.sizes({}).values())
    # Sets are no measure of a run: it would pass the length check unseen.
    if not sized and (not workout.exercises or workout.family == "running"):
        yield refusal("missing_size", "Its length is unknown.", "Give duration_min or distance, or a lift's exercises.")


def _too_heavy(workout: PlannedWorkout, situation: Situation) -> Iterator[Finding]:
    units = situation.units
    for each in workout.exercises:
        most = situation.one_rep_max_kg.get(each.exercise_id)
        if most and each.weight_kg and each.weight_kg > most * rules.LIFT_REFUSE:
            excused = situation.gate.excuses_size(workout)
            yield Finding(
                level="warn" if excused else "refuse",
                code="lift_too_heavy",
                item=workout.label,
                message=f"{each.name} at {units.say_weight(each.weight_kg)} is "
                f"{each.weight_kg / most:.0%} of its estimated 1RM ({units.say_weight(most)}).",
                fix="Lower it, check weight_unit, or log a heavier set that is missing.",
            )


def _elsewhere(finding: Finding) -> Finding:
    return replace(finding, level="warn", message=f"Already in the plan, and no longer allowed: {finding.message}")
