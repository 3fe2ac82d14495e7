"""A person's staged returns. They are worked out from dates, and each reads only the months that bear on it."""

from datetime import date, timedelta

from app.records import check_ins, history
from app.records.exercises import catalogue_of
from app.records.injuries import INJURIES
from app.records.memory import PAST_RESTRICTIONS
from app.records.profile import PROFILE
from app.training.calendar import DAY
from app.training.followup.past_restrictions import resolution_of
from app.training.followup.rules import FOLLOWED_DAYS
from app.training.injuries.activities import Runner
from app.training.injuries.habits import HABIT_SPAN, after_breaks, habits_of
from app.training.injuries.returns import Habits, Return
from app.training.recovery.returns import after_illness, after_injury
from app.vault.reading import Reader

_ILLNESS_WITHIN = timedelta(days=80)  # the longest time away that counts, the longest return, and its follow-up
_RESOLVED_WITHIN = timedelta(days=180)  # pain can start a return again and again
_BREAK_WITHIN = timedelta(days=365)
_LIFTS_COMPARED_OVER = timedelta(days=90)
_AHEAD = timedelta(days=2)  # moving the time zone back must not hide the latest check-in


async def returns_on(reader: Reader, today: date) -> list[Return]:
    """Those that are running, and those that ended in the days that are still followed up. None has its habits yet."""
    found = [*await reported_returns(reader, today), *await reader.derived(_after_breaks, today)]
    return [each for each in found if each.ends >= today - DAY * (0 if each.sport else FOLLOWED_DAYS)]


async def reported_returns(reader: Reader, today: date) -> list[Return]:
    """Those after an injury, a fever or an illness, ended or not."""
    known, calendar = (await reader.read(INJURIES)).known, (await reader.read(PROFILE)).calendar
    past = await reader.read(PAST_RESTRICTIONS) if any(not each.is_open for each in known) else ()
    resolved = [
        (each, resolution)
        for each in known
        if (resolution := resolution_of(each, past, calendar)) and today - resolution.day <= _RESOLVED_WITHIN
    ]
    since = min([today - _ILLNESS_WITHIN, *(resolution.day for _, resolution in resolved)])
    said = await check_ins.between(reader, since, today + _AHEAD)
    return [*(after_injury(*each, said) for each in resolved), *after_illness(said)]


async def habits_before(reader: Reader, day: date, runner: Runner) -> Habits:
    workouts = await history.condensed(reader, day - _LIFTS_COMPARED_OVER, day - DAY)
    return habits_of(workouts, day - HABIT_SPAN, await catalogue_of(reader), runner)


async def _after_breaks(reader: Reader, today: date) -> list[Return]:
    return list(after_breaks(await history.condensed(reader, today - _BREAK_WITHIN - HABIT_SPAN, today), today))
