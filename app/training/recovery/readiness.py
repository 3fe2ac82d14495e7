"""Today's verdict, from whatever is known. Every figure here is our convention, and none is medical advice."""

from collections.abc import Iterator
from datetime import date
from typing import Literal

from app.training.recovery import heart, sleep
from app.training.recovery.days import Diary
from app.training.recovery.returns import SEE_DOCTOR, after_illness, needs_doctor
from app.training.values import value

type Verdict = Literal["go", "ease", "rest", "unknown"]
type Effect = Literal["rest", "ease", "caution", "note", "fine"]
type Signal = Literal[
    "red_flag", "illness", "sleep_week", "sleep", "hrv", "resting_hr", "device_readiness", "feeling", "pain"
]

LOW_DEVICE_READINESS = 40
VOLUME: dict[Effect, float] = {"rest": 0.5, "ease": 0.7, "caution": 0.85, "fine": 1.0}

_WORST_FIRST: tuple[Effect, ...] = ("rest", "ease", "caution", "note", "fine")
_SLEEP_EFFECTS: dict[sleep.NowStatus, Effect] = {"not_ready": "ease", "cautious": "caution", "ready": "fine"}


@value
class ReadinessReason:
    signal: Signal
    effect: Effect  # a "note" is worth saying, and weighs neither way
    message: str
    to_person: str | None = None  # where the message speaks to the chat model


@value
class Readiness:
    day: date
    verdict: Verdict
    volume: float | None  # the share of the planned volume to do
    reasons: tuple[ReadinessReason, ...]  # the worst first


def readiness(diary: Diary) -> Readiness:
    found = [
        *_health_reasons(diary),
        *_check_in_reasons(diary),
        *_sleep_reasons(diary),
        *_heart_reasons(diary),
        *_device_reasons(diary),
    ]
    reasons = tuple(sorted(found, key=lambda each: _WORST_FIRST.index(each.effect)))
    worst = next((each for each in reasons if each.effect != "note"), None)
    if worst is None:
        return Readiness(day=diary.today, verdict="unknown", volume=None, reasons=reasons)
    return Readiness(
        day=diary.today,
        verdict="rest" if worst.effect == "rest" else "ease" if worst.effect == "ease" else "go",
        volume=0 if worst.effect == "rest" and worst.signal in ("red_flag", "illness") else VOLUME[worst.effect],
        reasons=reasons,
    )


def _health_reasons(diary: Diary) -> Iterator[ReadinessReason]:
    today = diary.today
    if diary.stop:
        message = f"All training is stopped for {diary.stop.symptoms or 'a red flag'}, until a doctor has cleared it."
        yield ReadinessReason(signal="red_flag", effect="rest", message=message)
    returns = after_illness(list(diary.check_ins.values()))
    fever = next((each for each in reversed(returns) if each.refuses_on(today)), None)
    if (check_in := diary.check_ins.get(today)) and check_in.ill:
        advice = f" {SEE_DOCTOR}" if check_in.had_fever and fever and needs_doctor(fever) else ""
        message = f"{'Fever' if check_in.had_fever else 'Ill'} today: no training.{advice}"
        yield ReadinessReason(signal="illness", effect="rest", message=message)
    elif fever and fever.rests_on(today):
        yield ReadinessReason(signal="illness", effect="rest", message="Had a fever yesterday: no training yet.")
    elif fever:
        yield ReadinessReason(signal="illness", effect="ease", message="In the first stage back from a fever.")
    elif any(each.start == today for each in returns):
        message = "Was ill yesterday. Ask before any training, and ease back in."
        to_person = "You were ill yesterday. Train only if you feel well, and ease back in."
        yield ReadinessReason(signal="illness", effect="ease", message=message, to_person=to_person)


def _check_in_reasons(diary: Diary) -> Iterator[ReadinessReason]:
    check_in = diary.check_ins.get(diary.today)
    if check_in and check_in.feeling:
        effect: Effect = "ease" if check_in.feeling == "very_tired" else "fine"
        how = check_in.feeling.replace("_", " ")
        yield ReadinessReason(signal="feeling", effect=effect, message=f"Feels {how}.", to_person=f"You feel {how}.")
    for pain in check_in.pains if check_in else ():
        if pain.level:
            place = " ".join(filter(None, [pain.side, pain.region]))
            message = f"Pain {pain.level:g}/10 ({place}). The verdict does not clear work that loads it."
            yield ReadinessReason(signal="pain", effect="note", message=message)


def _sleep_reasons(diary: Diary) -> Iterator[ReadinessReason]:
    if now := sleep.now(diary):
        mean = f", {now.mean:.1f} h a night over {now.nights}" if now.nights > 1 else ""
        score = "" if now.score is None else f", mean score {now.score:.0f}"
        message = f"Slept {now.last_night:.1f} h last night{mean}{score}."
        nights = f", and {now.mean:.1f} h a night over {now.nights} nights" if now.nights > 1 else ""
        to_person = f"You slept {now.last_night:.1f} h last night{nights}{score}."
        yield ReadinessReason(signal="sleep", effect=_SLEEP_EFFECTS[now.status], message=message, to_person=to_person)
    if (week := sleep.week(diary)) and week.status != "adequate":
        status = week.status.replace("_", " ")
        just = "just under " if week.mean < week.need and f"{week.mean:.1f}" == f"{week.need:.1f}" else ""
        slept = f"{just}{week.mean:.1f} h a night"
        message = f"The week's sleep is rated {status}: {slept}, for a need of {week.need:.1f} h."
        effect: Effect = "rest" if week.status == "severe" else "note"
        yield ReadinessReason(signal="sleep_week", effect=effect, message=message)
    elif week:
        yield ReadinessReason(signal="sleep_week", effect="fine", message=f"Slept {week.mean:.1f} h a night this week.")


def _heart_reasons(diary: Diary) -> Iterator[ReadinessReason]:
    if (hrv := heart.hrv(diary)) and hrv.band_ms:
        low, high = hrv.band_ms
        message = f"HRV is {hrv.status}: {hrv.week_ms:.0f} ms this week, usually {low:.0f} to {high:.0f}."
        yield ReadinessReason(signal="hrv", effect="ease" if hrv.status == "low" else "fine", message=message)
    if (pulse := heart.resting_hr(diary)).raised is not None:
        message = f"Resting heart rate is {pulse.today:.0f}, usually {pulse.baseline:.0f}."
        yield ReadinessReason(signal="resting_hr", effect="ease" if pulse.raised else "fine", message=message)


def _device_reasons(diary: Diary) -> Iterator[ReadinessReason]:
    if (score := diary.on(diary.today).readiness) is not None:
        effect: Effect = "ease" if score < LOW_DEVICE_READINESS else "fine"
        message = f"The watch's readiness is {score:.0f} of 100."
        yield ReadinessReason(signal="device_readiness", effect=effect, message=message)
