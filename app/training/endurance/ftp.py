"""FTP from a test, and how far the test can be trusted. Every figure here is our convention."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from app.training.endurance.detail import Lap
from app.training.values import value

FACTORS = {10 * 60: 0.90, 25 * 60: 0.95, 40 * 60: 0.98}  # for a test of up to so many seconds
SURGE, COLLAPSE = 1.3, 0.5  # a lap's power, as a share of the test's
COMPLETE = 0.95  # of the planned length
OVERRUN = 1.1  # laps that add up to more than this hold something besides the test
EVEN_HALVES = 0.05
RETEST_WEEKS = {"collapsed": 4, "incomplete": 6, "clean": 8}

type FtpOutcome = Literal["collapsed", "incomplete", "clean"]
type Confidence = Literal["low", "medium", "high"]


class _TestLap(NamedTuple):
    lap: int  # counted from 1
    seconds: float
    power: float


@value
class FtpTest:
    laps: tuple[int, ...]
    seconds: float
    power: float
    completion: float  # above 1 where the laps do not set the test apart
    halves: tuple[float, float] | None  # None for a single lap
    surges: tuple[int, ...]
    collapses: tuple[int, ...]

    @property
    def ftp(self) -> float:
        return ftp_from(self.power, self.seconds)

    @property
    def outcome(self) -> FtpOutcome:
        return "collapsed" if self.collapses else "incomplete" if self.completion < COMPLETE else "clean"

    @property
    def confidence(self) -> Confidence:
        if self.outcome != "clean" or self.completion > OVERRUN:
            return "low"
        even = self.halves is not None and abs(self.halves[1] - self.halves[0]) <= self.power * EVEN_HALVES
        return "high" if even and not self.surges else "medium"

    @property
    def retest_weeks(self) -> int:
        return RETEST_WEEKS[self.outcome]


def ftp_from(power: float, seconds: float) -> float:
    return power * next((factor for limit, factor in FACTORS.items() if seconds <= limit), 1.0)


def analyse(laps: Sequence[Lap], planned_s: float) -> FtpTest | None:
    """The test is the run of laps that holds the most work within its planned length. None without power."""
    test = max(_candidates(laps, planned_s), key=lambda each: _work(each, planned_s), default=[])
    seconds = sum(each.seconds for each in test)
    if not (work := _work(test, seconds)):
        return None
    power, first_half = work / seconds, _work(test, seconds / 2)
    return FtpTest(
        laps=tuple(each.lap for each in test),
        seconds=seconds,
        power=power,
        completion=seconds / planned_s,
        halves=(first_half * 2 / seconds, (work - first_half) * 2 / seconds) if len(test) > 1 else None,
        surges=tuple(each.lap for each in test if each.power > power * SURGE),
        collapses=tuple(each.lap for each in test if each.power < power * COLLAPSE),
    )


def _candidates(laps: Sequence[Lap], planned_s: float) -> Iterator[list[_TestLap]]:
    for first in range(len(laps)):
        run: list[_TestLap] = []
        seconds = 0.0
        for number, lap in enumerate(laps[first:], first + 1):
            if lap.kind not in (None, "work") or not lap.duration_s or lap.avg_power is None:
                break
            if run and (seconds >= planned_s * 0.99 or seconds + lap.duration_s > planned_s * OVERRUN):
                break
            run.append(_TestLap(number, lap.duration_s, lap.avg_power))
            seconds += lap.duration_s
        if run:
            yield run


def _work(laps: Sequence[_TestLap], until_s: float) -> float:
    joules = 0.0
    for each in laps:
        joules += each.power * min(each.seconds, max(until_s, 0))
        until_s -= each.seconds
    return joules
