"""Today's verdict, from whatever is known. Every figure here is our convention, and none is medical advice."""

from collections.abc import Iterator
from datetime import date, timedelta
from typing import Literal

from app.training.recovery import heart, sleep
from app.training.recovery.diary import Diary
from app.training.values import value

type Verdict = Literal["go", "ease", "rest", "unknown"]
type Effect = Literal["rest", "ease", "caution", "note", "fine"]
type Signal = Literal["illness", "sleep_week", "sleep", "hrv", "resting_hr", "device_readiness", "feeling", "pain"]

LOW_DEVICE_READINESS = 40
VOLUME: dict[Effect, float] = {"rest": 0.5, "ease": 0.7, "caution": 0.85, "fine": 1.0}

_GRAVEST_FIRST: tuple[Effect, ...] = ("rest", "ease", "caution", "note", "fine")
_OF_SLEEP: dict[sleep.NowStatus, Effect] = {"not_ready": "ease", "cautious": "caution", "ready": "fine"}


@value
class Reason:
    signal: Signal
    effect: Effect  # a "note" is worth saying, and weighs neither way
    message: str


@value
class Readiness:
    day: date
    verdict: Verdict
    volume: float | None  # the share of the planned volume to do
    reasons: tuple[Reason, ...]  # the gravest first


def readiness(diary: Diary) -> Readiness:
    found = [*_of_check_in(diary), *_of_sleep(diary), *_of_heart(diary), *_of_device(diary)]
    reasons = tuple(sorted(found, key=lambda each: _GRAVEST_FIRST.index(each.effect)))
    gravest = next((each for each in reasons if each.effect != "note"), None)
    if gravest is None:
        return Readiness(day=diary.today, verdict="unknown", volume=None, reasons=reasons)
    return Readiness(
        day=diary.today,
        verdict="rest" if gravest.effect == "rest" else "ease" if gravest.effect == "ease" else "go",
        volume=0 if gravest.signal == "illness" else VOLUME[gravest.effect],
        reasons=reasons,
    )


def _of_check_in(diary: Diary) -> Iterator[Reason]:
    said, before = diary.check_ins.get(diary.today), diary.check_ins.get(diary.today - timedelta(days=1))
    if said and said.ill:
        yield Reason(signal="illness", effect="rest", message="Ill today: no training.")
    elif before and before.ill and (said is None or said.ill is None):
        yield Reason(signal="illness", effect="note", message="Was ill yesterday. Ask before any training.")
    if said and said.feeling:
        effect: Effect = "ease" if said.feeling == "very_tired" else "fine"
        yield Reason(signal="feeling", effect=effect, message=f"Feels {said.feeling.replace('_', ' ')}.")
    for pain in said.pains if said else ():
        if pain.level:
            place = " ".join(filter(None, [pain.side, pain.region]))
            message = f"Pain {pain.level:g}/10 ({place}). The verdict does not clear work that loads it."
            yield Reason(signal="pain", effect="note", message=message)


def _of_sleep(diary: Diary) -> Iterator[Reason]:
    if now := sleep.now(diary):
        mean = f", {now.mean:.1f} h a night over {now.nights}" if now.nights > 1 else ""
        score = "" if now.score is None else f", mean score {now.score:.0f}"
        message = f"Slept {now.last_night:.1f} h last night{mean}{score}."
        yield Reason(signal="sleep", effect=_OF_SLEEP[now.status], message=message)
    if (week := sleep.week(diary)) and week.status != "adequate":
        status = week.status.replace("_", " ")
        just = "just under " if week.mean < week.need and f"{week.mean:.1f}" == f"{week.need:.1f}" else ""
        slept = f"{just}{week.mean:.1f} h a night"
        message = f"The week's sleep is rated {status}: {slept}, for a need of {week.need:.1f} h."
        yield Reason(signal="sleep_week", effect="rest" if week.status == "severe" else "note", message=message)
    elif week:
        yield Reason(signal="sleep_week", effect="fine", message=f"Slept {week.mean:.1f} h a night this week.")


def _of_heart(diary: Diary) -> Iterator[Reason]:
    if (hrv := heart.hrv(diary)) and hrv.band_ms:
        low, high = hrv.band_ms
        message = f"HRV is {hrv.status}: {hrv.week_ms:.0f} ms this week, usually {low:.0f} to {high:.0f}."
        yield Reason(signal="hrv", effect="ease" if hrv.status == "low" else "fine", message=message)
    if (pulse := heart.resting_hr(diary)).raised is not None:
        message = f"Resting heart rate is {pulse.today:.0f}, usually {pulse.baseline:.0f}."
        yield Reason(signal="resting_hr", effect="ease" if pulse.raised else "fine", message=message)


def _of_device(diary: Diary) -> Iterator[Reason]:
    if (score := diary.on(diary.today).readiness) is not None:
        effect: Effect = "ease" if score < LOW_DEVICE_READINESS else "fine"
        yield Reason(signal="device_readiness", effect=effect, message=f"The watch's readiness is {score:.0f} of 100.")
