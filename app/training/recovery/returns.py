"""The returns that follow from check-ins: after a fever or an illness, and after an injury, which pain starts again."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date

from app.training.calendar import DAY
from app.training.injuries import rules
from app.training.injuries.injury import Injury, Resolution
from app.training.injuries.returns import Return
from app.training.recovery.days import CheckIn

LONGEST_GAP_DAYS = 2  # unreported, within one fever or illness
DOCTOR_FROM_DAY = 3  # of a fever
SEE_DOCTOR = "A fever that lasts to its third day should be seen by a doctor."


def after_illness(check_ins: Sequence[CheckIn]) -> list[Return]:
    fevers = _spells(each.day for each in check_ins if each.had_fever)
    others = _spells(each.day for each in check_ins if each.ill and not each.had_fever)
    return [
        *(Return(cause="fever", away_since=first, start=last + DAY) for first, last in fevers),
        *(Return(cause="illness", away_since=first, start=last + DAY, first_stage=3) for first, last in others),
    ]


def after_injury(injury: Injury, resolution: Resolution, check_ins: Sequence[CheckIn]) -> Return:
    found = Return(
        cause="injury",
        away_since=resolution.away_since,
        start=resolution.day,
        first_stage=2 if resolution.severity == "mild" else 1,
        injury=injury,
        restricted=resolution.restricted,
    )
    for day in sorted(each.day for each in check_ins if hurts(each, injury)):
        if found.start <= day <= found.ends:
            found = replace(found, start=day, first_stage=1)
    return found


def hurts(check_in: CheckIn, injury: Injury) -> bool:
    return any(each.level > rules.PAIN_LIMIT and each.is_of(injury) for each in check_in.pains)


def needs_doctor(found: Return) -> bool:
    return found.cause == "fever" and found.days_away >= DOCTOR_FROM_DAY


def _spells(days: Iterable[date]) -> Iterator[tuple[date, date]]:
    """The first and last day of each."""
    ordered = sorted(days)
    first = None
    for day, following in zip(ordered, [*ordered[1:], date.max], strict=False):
        first = first or day
        if (following - day).days - 1 > LONGEST_GAP_DAYS:
            yield first, day
            first = None
