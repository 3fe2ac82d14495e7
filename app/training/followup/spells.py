"""What injuries restricted in the past, so that a past day is judged by the rules that it had."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime

from app.training.injuries.injury import Injury, Restrictions
from app.training.values import value


@value
class Spell:
    """Restrictions that have since been changed or lifted."""

    injury_id: str
    since: datetime
    until: datetime
    restrictions: Restrictions


def ended(before: Iterable[Injury], after: Iterable[Injury], spells: Sequence[Spell], now: datetime) -> Iterator[Spell]:
    """The spells that a change to the injuries brings to an end."""
    current = {each.id: each.restrictions for each in after}
    for each in before:
        if each.is_open and current.get(each.id) != each.restrictions:
            yield Spell(injury_id=each.id, since=_since(each, spells), until=now, restrictions=each.restrictions)


def in_force(injuries: Iterable[Injury], spells: Sequence[Spell], moment: datetime) -> tuple[Injury, ...]:
    """The injuries that were open then, each with the restrictions that it had."""
    then = {each.injury_id: each.restrictions for each in spells if each.since <= moment < each.until}
    return tuple(
        _under(each, then[each.id]) if each.id in then else each
        for each in injuries
        if each.id in then or (each.is_open and _since(each, spells) <= moment)
    )


def _since(injury: Injury, spells: Sequence[Spell]) -> datetime:
    return max([injury.recorded_at, *(each.until for each in spells if each.injury_id == injury.id)])


def _under(injury: Injury, limits: Restrictions) -> Injury:
    return replace(
        injury,
        status="active",
        clinician=limits,
        also_forbidden=frozenset(),
        flared=False,
        no_training=limits.no_training,
    )
