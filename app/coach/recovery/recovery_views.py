"""Recovery as the chat sees it: a short row a day, baselines, and today's verdict."""

from collections.abc import Sequence
from datetime import date, timedelta
from itertools import groupby
from statistics import fmean

from app.coach.recovery import diary
from app.coach.sources import why_no_wellness
from app.engine.arguments import DateRange
from app.engine.person import Person
from app.engine.results import plain, rows_that_fit
from app.errors import BadInput
from app.training.attribution import attribution_of
from app.training.calendar import Calendar
from app.training.recovery import heart, sleep
from app.training.recovery.days import CheckIn, Diary, Wellness
from app.training.recovery.readiness import Readiness, readiness
from app.training.sentences import in_a_list
from app.training.units import minutes, rounded
from app.training.values import Json

USUAL_DAYS, MAX_DAYS = 7, 366
DETAILED_DAYS = 7  # a longer range gets shorter rows
DAYS_BESIDE_WEEKS = 14
_AVERAGED = ("sleep_hours", "sleep_score", "hrv_ms", "resting_hr", "stress", "steps")
_UNKNOWN_NOTE = "Too little is known of today. Ask about sleep and feeling, then check_in."


class RecoveryQuery(DateRange):
    weekly: bool = False


async def get_recovery(person: Person, query: RecoveryQuery) -> Json:
    current = await diary.diary(person)
    start, end = _range(query, current.today)
    await diary.add_notices(person, start)
    count = (end - start).days + 1
    asked, profile = await diary.stored_diary(person.store, end, count), await person.profile()
    days = [day for day in reversed(asked.days(count)) if day in asked.measured or day in asked.check_ins]
    rows = [row(asked, day) | (_detail(asked, day, profile.calendar) if count <= DETAILED_DAYS else {}) for day in days]
    shown = rows_that_fit(rows[:DAYS_BESIDE_WEEKS] if query.weekly else rows)
    return {
        "units": profile.display_units,
        "readiness": verdict(readiness(current)),
        **baselines(current, profile.calendar),
        "averages": _averages(rows) if count > DETAILED_DAYS else None,
        "weeks": (_weeks(rows, profile.calendar) or None) if query.weekly else None,
        "days": shown,
        "attribution": attribution_of([*current.measured.values(), *asked.measured.values()]),
        "note": _note(asked, days, len(shown), count) if days else await _why_empty(person),
    }


async def low_readiness(person: Person, day: date) -> Readiness | None:
    """Today's readiness, if it asks for less than usual. It does not bind another day.

    A stop is left to the injury gate, which rules out every exercise on every day.
    """
    if day != await person.today():
        return None
    current = await diary.diary(person)
    found = readiness(current)
    return found if not current.stop and found.volume is not None and found.volume < 1 else None


def verdict(today: Readiness) -> Json:
    return {
        "date": today.day,
        "verdict": today.verdict,
        "volume_factor": rounded(today.volume, 2),
        "reasons": [each.message for each in today.reasons if each.effect != "fine"] or None,
        "fine": [each.message for each in today.reasons if each.effect == "fine"] or None,
        "note": _UNKNOWN_NOTE if today.verdict == "unknown" else None,
    }


def baselines(diary: Diary, calendar: Calendar) -> Json:
    hrv, pulse = heart.hrv(diary), heart.resting_hr(diary)
    band = hrv and hrv.band_ms and [rounded(each) for each in hrv.band_ms]
    return {
        "sleep": plain(_sleep(diary, calendar)) or None,
        "hrv": hrv and {"status": hrv.status or "no_baseline_yet", "week_ms": rounded(hrv.week_ms), "band_ms": band},
        "resting_hr": plain({"today": rounded(pulse.today), "mean_28_days": rounded(pulse.baseline)}) or None,
        "attribution": attribution_of(diary.measured.values()),
    }


def row(diary: Diary, day: date) -> Json:
    measured, said = diary.on(day), diary.check_ins.get(day)
    return {
        "date": day,
        "sleep_hours": _hours(diary.slept_s(day)),
        "sleep_score": rounded(measured.sleep.score, 0),
        "hrv_ms": rounded(measured.hrv_ms),
        "resting_hr": rounded(measured.resting_hr, 0),
        "stress": rounded(measured.stress, 0),
        "steps": measured.steps,
        "device_readiness": rounded(measured.readiness, 0),
        "recovery_hours": _hours(measured.recovery_s),
        "check_in": said and {"id": said.id} | check_in_shown(said),
    }


def check_in_shown(said: CheckIn) -> Json:
    return {
        "feeling": said.feeling,
        "sleep_hours": _hours(said.sleep_s),
        "soreness": rounded(said.soreness),
        "ill": said.ill,
        "fever": said.had_fever or said.fever,
        "red_flags": said.red_flags or None,
        "pain": [{"region": each.region, "side": each.side, "level": rounded(each.level)} for each in said.pains]
        or None,
        "notes": said.notes or None,
    }


def _range(query: DateRange, today: date) -> tuple[date, date]:
    end = min(query.end_date or today, today)
    start = query.start_date or end - timedelta(days=USUAL_DAYS - 1)
    if start > today:
        raise BadInput(f"start_date is still to come: it is {today} for this person.")
    if (end - start).days >= MAX_DAYS:
        raise BadInput(f"Ask for at most {MAX_DAYS} days at a time: move start_date or end_date.")
    return start, end


def _detail(diary: Diary, day: date, calendar: Calendar) -> Json:
    measured = diary.on(day)
    night = measured.sleep
    stages = {"deep": night.deep_s, "light": night.light_s, "rem": night.rem_s, "awake": night.awake_s}
    return {
        "bed_time": night.bed_at and calendar.local(night.bed_at).time(),
        "wake_time": night.woke_at and calendar.local(night.woke_at).time(),
        "stages_min": plain({name: rounded(minutes(seconds), 0) for name, seconds in stages.items()}) or None,
        "nap_min": minutes(night.nap_s) or None,
        "device_hrv_status": measured.hrv_status,
        "body_battery": {name: rounded(level, 0) for name, level in plain(measured.body_battery).items()} or None,
    }


def _sleep(diary: Diary, calendar: Calendar) -> Json:
    now, week, habits = sleep.now(diary), sleep.week(diary), sleep.habits(diary, calendar)
    return {
        "now": now and now.status,
        "week": week and week.status,
        "need_hours": week and rounded(week.need, 2),
        "mean_7_days": week and rounded(week.mean, 2),
        "mean_14_days": rounded(habits.mean_14, 2),
        "mean_30_days": rounded(habits.mean_30, 2),
        "trend": habits.trend,
        "bedtime_later_min_a_week": rounded(habits.drift_min_a_week, 0) if habits.drifting else None,
    }


def _averages(rows: Sequence[Json]) -> Json | None:
    known = {name: [each[name] for each in rows if each[name] is not None] for name in _AVERAGED}
    return {name: rounded(fmean(figures)) for name, figures in known.items() if figures} or None


def _weeks(rows: Sequence[Json], calendar: Calendar) -> list[Json]:
    """The means of each calendar week, newest first. `days` is there where fewer than seven are recorded."""
    weeks = ((start, list(days)) for start, days in groupby(rows, key=lambda each: calendar.week_start(each["date"])))
    return [
        {"start_date": start, "days": len(days) if len(days) < 7 else None, **(_averages(days) or {})}
        for start, days in weeks
    ]


async def _why_empty(person: Person) -> str:
    return f"Nothing is recorded for these dates. {await why_no_wellness(person)} A check_in is enough for readiness."


def _note(diary: Diary, days: Sequence[date], shown: int, asked: int) -> str | None:
    remarks = []
    if shown < len(days):
        remarks.append(f"The newest {shown} days are shown; averages cover all. For more, end at {days[shown]}.")
    if asked > DETAILED_DAYS and (details := _details_held([diary.on(day) for day in days])):
        remarks.append(f"For {details}, ask for {DETAILED_DAYS} days or fewer.")
    return " ".join(remarks) or None


def _details_held(days: Sequence[Wellness]) -> str:
    """Only what this person's watch sends."""
    held = {
        "sleep stages": any(each.sleep.deep_s for each in days),
        "bedtimes": any(each.sleep.bed_at for each in days),
        "Body Battery": any(plain(each.body_battery) for each in days),
    }
    return in_a_list(name for name, known in held.items() if known)


def _hours(seconds: float | None) -> float | None:
    return None if seconds is None else rounded(seconds / 3600, 2)
