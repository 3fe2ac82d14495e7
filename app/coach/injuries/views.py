"""Injuries as results show them."""

from app.records.injuries import INJURIES
from app.records.profile import PROFILE
from app.training.injuries.assessment import referral
from app.training.injuries.changes import caps
from app.training.injuries.injury import Injury, UnclearInjury, dose_in_words, in_order
from app.training.injuries.rules import PAIN_LIMIT
from app.training.units import Units
from app.training.values import Json
from app.vault.reading import Reader

_NOTES_SHOWN = 5


def brief(injury: Injury, units: Units) -> Json:
    """What a planner must know."""
    limits = injury.restrictions
    whole = "all training" if limits.no_training else limits.resting and f"all work for the {limits.resting}"
    rehab = [f"{each.name}: {dose_in_words(each, units)} a day" for each in injury.rehab]
    return {
        "id": injury.id,
        "region": injury.region,
        "side": injury.side,
        "severity": injury.severity,
        "status": injury.status,
        "onset": injury.onset,
        "forbidden": in_order(limits.forbidden) or None,
        "stopped": whole,
        "symptoms": injury.symptoms,
        "caps": caps(limits) or None,
        "flared": f"Pain passed {PAIN_LIMIT}/10, so nothing is merely capped." if injury.flared else None,
        "rehab": rehab if rehab and injury.is_open else None,
        "referral": referral(injury.severity, injury.red_flags) if whole else None,
    }


def full(injury: Injury, units: Units) -> Json:
    return brief(injury, units) | {
        "recorded": injury.recorded_at.date(),
        "source": None if injury.source == "spotter" else injury.source,
        "restrictions_from": "clinician" if injury.clinician else None,
        "red_flags": injury.red_flags or None,
        "times_worsened": injury.worsenings or None,
        "notes": [{"date": each.day, "text": each.text} for each in injury.notes[-_NOTES_SHOWN:]] or None,
    }


def question(unclear: UnclearInjury) -> Json:
    return {
        "id": unclear.id,
        "source": unclear.source,
        "listed_as": unclear.words or None,
        "ask": "What is this injury, and is it current? Then call save_injury or assess_injury with this id.",
    }


async def open_injuries(reader: Reader) -> list[Json]:
    """Each in brief, then those that the person must be asked about."""
    stored, units = await reader.read(INJURIES), (await reader.read(PROFILE)).display_units
    return [*(brief(each, units) for each in stored.known if each.is_open), *map(question, stored.unclear)]


async def all_injuries(reader: Reader) -> list[Json]:
    """Each in full: the open ones first, and the latest first."""
    stored, units = await reader.read(INJURIES), (await reader.read(PROFILE)).display_units
    known = sorted(stored.known, key=lambda each: (each.is_open, each.recorded_at), reverse=True)
    return [*map(question, stored.unclear), *(full(each, units) for each in known)]
