"""Every check of a plan, as it stands or as a save would leave it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from app.training.findings import Finding, refusal
from app.training.planned import PlannedWorkout, Size
from app.training.plans import rules
from app.training.plans.legs import leg_concerns
from app.training.plans.lifts import lift_concerns, unknown_program_days
from app.training.plans.pairing import ALIKE_WITHIN, pair
from app.training.plans.situation import Concern, Situation
from app.training.plans.sizing import size_concerns
from app.training.plans.timing import timing_concerns
from app.training.values import value

_WORST_FIRST = ("refuse", "warn", "note")


@value
class Review:
    to_do: tuple[PlannedWorkout, ...]  # from today on, and neither done nor blocked
    blocked: frozenset[str]  # the ids that an injury forbids
    concerns: tuple[Concern, ...]

    @property
    def findings(self) -> list[Finding]:
        return worst_first([each.finding for each in self.concerns])

    @property
    def refused(self) -> frozenset[str]:
        """The ids that could not be saved now, for any reason."""
        return frozenset(id for each in self.concerns if each.refuses for id in each.ids)


def review(plan: Sequence[PlannedWorkout], situation: Situation) -> Review:
    """The saved plan, judged again on what is known today."""
    ahead = still_to_do(plan, situation)
    blocked = _blocked(plan, ahead, situation)
    to_do = [each for each in ahead if each.id not in blocked]
    concerns = [
        Concern.about(finding, each)
        for each in ahead
        for finding in blocked.get(each.id) or [f for f in situation.gate.workout(each) if f.level != "refuse"]
    ]
    return Review(to_do=tuple(to_do), blocked=frozenset(blocked), concerns=(*concerns, *_concerns(to_do, situation)))


def check_save(
    kept: Sequence[PlannedWorkout],
    saving: Sequence[PlannedWorkout],
    situation: Situation,
    replaced: Sequence[PlannedWorkout] = (),
) -> list[Finding]:
    """The findings for a plan of what is `kept` and what is being saved, all from today on.

    A fault in a workout that the save leaves alone is a warning: it must not hold up the rest of the week.
    """
    gate, plan = situation.gate, sorted([*kept, *saving], key=lambda each: each.day)
    ahead = still_to_do(plan, situation, fresh=[each for each in saving if each not in replaced])
    # A new workout meets the gate even if something like it has been done today.
    new = [each for each in saving if each in ahead or each not in replaced]
    blocked, ids = _blocked(kept, ahead, situation), {each.id for each in saving}
    found = [finding for each in saving for finding in _incomplete(each, situation)] + gate.plan(new, kept)
    found += [_already_planned(finding) for findings in blocked.values() for finding in findings]
    for concern in _concerns([each for each in ahead if each.id not in blocked], situation):
        if concern.ids & ids:
            found.append(concern.finding)
        elif concern.refuses:
            found.append(_already_planned(concern.finding))
    return worst_first(found)


def too_big(plan: Sequence[PlannedWorkout], situation: Situation) -> frozenset[str]:
    """The ids with a refusal of the kind that an exception can lift: a length, a week's volume or a weight."""
    to_do = [each for each in plan if each.day >= situation.today]
    return frozenset(id for each in _size_concerns(to_do, situation) if each.refuses for id in each.ids)


def still_to_do(
    plan: Sequence[PlannedWorkout], situation: Situation, fresh: Sequence[PlannedWorkout] = ()
) -> list[PlannedWorkout]:
    """The plan from today on, without what has been done today.

    `fresh` are being saved now, and a much shorter workout does not complete one: a jog is not the long run.
    """
    today = situation.today
    todays_plan = [each for each in plan if each.day == today]
    todays_workouts = [each for each in situation.done if each.day == today]
    done = {
        each.planned.id
        for each in pair(todays_plan, todays_workouts, today=today, synced_on=today, speeds=situation.speeds).pairs
        if each.done and (each.planned not in fresh or (each.deviation or 0) >= -ALIKE_WITHIN)
    }
    return [each for each in plan if each.day >= today and each.id not in done]


def worst_first(findings: Sequence[Finding]) -> list[Finding]:
    return sorted(dict.fromkeys(findings), key=lambda each: _WORST_FIRST.index(each.level))


def _blocked(
    plan: Sequence[PlannedWorkout], ahead: Sequence[PlannedWorkout], situation: Situation
) -> dict[str, list[Finding]]:
    """The injury refusals of `ahead`, by id. The gate gets the whole plan, as it leaves out what is done itself."""
    open_ids = {each.id for each in ahead}
    return {id: findings for id, findings in situation.gate.blocked(plan).items() if id in open_ids}


def _concerns(to_do: Sequence[PlannedWorkout], situation: Situation) -> list[Concern]:
    sizes, legs = _size_concerns(to_do, situation), leg_concerns(to_do, situation)
    return [*unknown_program_days(to_do), *sizes, *legs, *timing_concerns(to_do, situation)]


def _size_concerns(to_do: Sequence[PlannedWorkout], situation: Situation) -> list[Concern]:
    return [*size_concerns(to_do, situation), *lift_concerns(to_do, situation)]


def _incomplete(workout: PlannedWorkout, situation: Situation) -> Iterator[Finding]:
    item = workout.label
    if (ahead := (workout.day - situation.today).days) > rules.HORIZON_DAYS:
        message = f"This is {ahead} days from today ({situation.today}); a plan reaches {rules.HORIZON_DAYS}."
        yield refusal("too_far_ahead", item, message, "Check the date. Later weeks belong in save_program.")
    if workout.sport == "rest":
        return
    if not workout.purpose:
        yield refusal("missing_purpose", item, "It has no purpose.", "Say in `purpose` what it is for.")
    if workout.intensity is None:
        yield refusal(
            "missing_intensity", item, "It has no intensity.", "Give one, such as easy, moderate or threshold."
        )
    sized = any(each != Size() for each in workout.sizes({}).values())
    # Sets are no measure of a run: it would pass the length check unseen.
    if not sized and (not (workout.exercises or workout.program_day) or workout.family == "running"):
        fix = "Give duration_min or distance, or a lift's exercises."
        yield refusal("missing_size", item, "Its length is unknown.", fix)


def _already_planned(finding: Finding) -> Finding:
    return replace(finding, level="warn", message=f"Already in the plan, and no longer allowed: {finding.message}")
