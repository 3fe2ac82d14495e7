"""Whether a change to an injury tightens or loosens it. Tightening is immediate; loosening is the athlete's act."""

from dataclasses import replace

from app.training.exercises import Catalogue
from app.training.injuries import activities, rules
from app.training.injuries.injury import Injury, Restrictions, Severity, defaults, dose_in_words, within_dose, worse
from app.training.injuries.words import in_words
from app.training.routines import Prescription
from app.training.units import Units


def describe_loosening(before: Injury, after: Injury, catalogue: Catalogue, units: Units) -> list[str]:
    """In plain sentences, everything that `after` allows and `before` does not."""
    if not before.is_open:
        return []
    said = []
    if not after.is_open:
        said.append(f"Mark your {before.label} as resolved.")
    elif worse(before.severity, after.severity) != after.severity:
        said.append(f"Lower your {before.name} from {before.severity} to {after.severity}.")
    said += removed_restrictions(before.restrictions, after.restrictions, before.name)
    return said + [
        f"Allow {dose.name}, {dose_in_words(dose, units)} a day, as rehabilitation for your {before.label}."
        for dose in after.rehab
        if after.is_open and _needs_approval(dose, before, after, catalogue)
    ]


def removed_restrictions(before: Restrictions, after: Restrictions, name: str) -> list[str]:
    unbanned, since = before.forbidden - after.forbidden, f"your {name}"
    now_capped, uncapped = unbanned & after.capped, before.capped - after.capped - after.forbidden
    longer = before.caps_running and after.caps_running and after.run_minutes > before.run_minutes
    sentences = {
        f"Allow training again, which {since} has stopped altogether.": before.no_training and not after.no_training,
        f"Allow work for the {before.resting}, which {since} rules out.": before.resting and not after.resting,
        f"Allow {in_words(unbanned - now_capped)}, which {since} forbids.": unbanned - now_capped,
        f"Allow {in_words(now_capped)}, which {since} forbids, within limits: {'; '.join(caps(after))}.": now_capped,
        f"Remove the limit on {in_words(uncapped)} for {since}.": uncapped,
        f"Raise running from {before.run_minutes} to {after.run_minutes} min a day for {since}.": longer,
    }
    return [sentence for sentence, holds in sentences.items() if holds]


def caps(limits: Restrictions) -> list[str]:
    said = []
    if limits.caps_running:
        easy = "easy " if "fast_run" in limits.forbidden else ""
        said.append(f"{easy}running up to {limits.run_minutes} min a day, not on consecutive days")
    if lifting := limits.capped - {"run", "fast_run"}:
        said.append(f"{in_words(lifting)} up to {rules.LIFT_CAP_SHARE:.0%} of the last working weight")
    return said


def without_loosening(before: Injury, wanted: Injury, catalogue: Catalogue) -> Injury:
    """`wanted`, with everything left as in `before` that would loosen it."""
    advised = before.base.strictest(wanted.base)
    tight = replace(
        wanted,
        severity=(severity := worse(before.severity, wanted.severity)),
        status=wanted.status if wanted.is_open else before.status,
        clinician=None if advised == defaults(before.region, severity) and not before.clinician else advised,
        also_forbidden=before.also_forbidden | wanted.also_forbidden,
        flared=before.flared or wanted.flared,
        no_training=before.no_training or wanted.no_training,
    )
    asks_more = any(_needs_approval(each, before, tight, catalogue) for each in wanted.rehab)
    return replace(tight, rehab=rehab_after_setback(before, severity, catalogue) if asks_more else wanted.rehab)


def with_severity(injury: Injury, severity: Severity, catalogue: Catalogue) -> Injury:
    if worse(injury.severity, severity) == injury.severity:
        return replace(injury, severity=severity, no_training=injury.no_training and severity == "severe")
    # What a clinician allowed, they allowed for a lesser injury.
    clinician = injury.clinician and injury.clinician.strictest(defaults(injury.region, severity))
    rehab = rehab_after_setback(injury, severity, catalogue)
    return replace(injury, severity=severity, status="active", clinician=clinician, rehab=rehab)


def rehab_after_setback(injury: Injury, severity: Severity, catalogue: Catalogue) -> tuple[Prescription, ...]:
    """What the athlete approved stays, unless the injury has become severe. What needed no approval until now goes."""
    if severity == "severe" != injury.severity:
        return ()
    return tuple(each for each in injury.rehab if _is_restricted(each, injury, catalogue))


def with_worsening_counted(before: Injury, after: Injury) -> Injury:
    """`after`, with a worsening counted if it is one."""
    tighter = removed_restrictions(after.restrictions, before.restrictions, after.name)
    worsened = tighter or worse(before.severity, after.severity) != before.severity
    return replace(after, worsenings=before.worsenings + 1) if worsened else after


def _needs_approval(dose: Prescription, before: Injury, after: Injury, catalogue: Catalogue) -> bool:
    held = any(
        each.exercise_id == dose.exercise_id and within_dose(each, [dose]) and _is_restricted(each, before, catalogue)
        for each in before.rehab
    )
    return not held and _is_restricted(dose, after, catalogue)


def _is_restricted(dose: Prescription, injury: Injury, catalogue: Catalogue) -> bool:
    activity, limits = activities.of_prescription(dose, catalogue), injury.restrictions
    if activity.tags is None or limits.resting in activity.limbs:
        return True
    loaded = dose.weight_kg or activity.runs
    return bool(activity.tags & limits.forbidden or (loaded and activity.tags & limits.capped))
