"""What the person says of a day, what a device measured of it, and a diary of both.

`None` means not measured, and a night belongs to the date of waking.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import date, datetime, timedelta
from typing import Literal, get_args

from app.training.choices import by_word, choose
from app.training.exercises import Region
from app.training.injuries.injury import Injury, Side
from app.training.injuries.rules import AFFECTED, PAIN_LIMIT
from app.training.injuries.words import reports_fever
from app.training.values import overlaid, value

type Feeling = Literal["great", "good", "okay", "tired", "very_tired"]

FEELINGS: tuple[Feeling, ...] = get_args(Feeling.__value__)
_WORDS: dict[Feeling, str] = {
    "great": "excellent fresh strong very_good",
    "good": "fine well",
    "okay": "ok normal average",
    "tired": "fatigued flat sleepy",
    "very_tired": "exhausted drained wrecked terrible awful",
}
_ALIASES: dict[str, Feeling] = by_word(_WORDS)
SHORTEST_NAP_S = 15 * 60  # our convention
LOOKBACK_DAYS = 35  # no rule reads further back


@value
class Pain:
    region: Region
    side: Side | None = None
    level: float  # 0 to 10

    def is_of(self, injury: Injury) -> bool:
        """Neighbouring regions count: a sore Achilles is often reported as the heel or the calf."""
        other_side = {self.side, injury.side} == {"left", "right"}
        return AFFECTED[self.region] == AFFECTED[injury.region] and not other_side


@value
class CheckIn:
    id: str
    day: date
    feeling: Feeling | None = None
    sleep_s: float | None = None  # the night before; it outranks a device's figure
    soreness: float | None = None  # 0 to 10
    ill: bool | None = None
    pains: tuple[Pain, ...] = ()
    notes: str | None = None
    fever: bool | None = None  # stored with `ill`, which is all that release 0.1.0 reads
    red_flags: tuple[str, ...] | None = None  # empty: asked, and there are none

    @property
    def had_fever(self) -> bool:
        return bool(self.ill and (reports_fever(self.notes or "") if self.fever is None else self.fever))

    def updated(self, later: "CheckIn") -> "CheckIn":
        """A day has one check-in: a later one adds to it, and replaces only the fields that it gives."""
        pains = {(each.region, each.side): each for each in (*self.pains, *later.pains)}
        whole = replace(overlaid(self, later), id=self.id, pains=tuple(pains.values()))
        if later.fever is None and (self.had_fever or (whole.ill and reports_fever(later.notes or ""))):
            whole = replace(whole, fever=whole.ill)  # new notes do not take a fever back; being well does
        if self.red_flags:
            whole = replace(whole, red_flags=tuple(sorted({*self.red_flags, *(later.red_flags or ())})))
        return whole

    def without_taking_back(self, earlier: "CheckIn") -> "CheckIn":
        """Without what denies an illness, a fever or a pain over the limit that was reported for the same day."""
        hurt = {(each.region, each.side) for each in earlier.pains if each.level > PAIN_LIMIT}
        return replace(
            self,
            ill=(self.ill or None) if earlier.ill else self.ill,
            fever=(self.fever or None) if earlier.had_fever else self.fever,
            pains=tuple(e for e in self.pains if e.level > PAIN_LIMIT or (e.region, e.side) not in hurt),
        )


def feeling_named(word: str) -> Feeling:
    return choose(word, "feeling", FEELINGS, _ALIASES)


@value
class Sleep:
    asleep_s: float | None = None  # the night, without naps
    deep_s: float | None = None
    light_s: float | None = None
    rem_s: float | None = None
    awake_s: float | None = None
    nap_s: float | None = None
    need_s: float | None = None
    score: float | None = None  # 0 to 100
    bed_at: datetime | None = None  # with a zone
    woke_at: datetime | None = None


@value
class BodyBattery:
    """A device's estimate of energy left, from 0 to 100."""

    at_waking: float | None = None
    highest: float | None = None
    lowest: float | None = None
    charged: float | None = None
    drained: float | None = None


@value
class Wellness:
    day: date
    sleep: Sleep = Sleep()
    hrv_ms: float | None = None  # the night's mean rMSSD
    hrv_status: str | None = None  # the device's own word, in lower case
    resting_hr: float | None = None
    stress: float | None = None  # the day's mean, 0 to 100
    body_battery: BodyBattery = BodyBattery()
    steps: int | None = None
    readiness: float | None = None  # the device's score on waking, 0 to 100
    recovery_s: float | None = None  # how long the device then thought recovery would take
    attribution: str | None = None  # as in Recording.attribution


class Diary:
    def __init__(
        self,
        today: date,
        measured: Iterable[Wellness] = (),
        check_ins: Iterable[CheckIn] = (),
        stop: Injury | None = None,
    ) -> None:
        self.today = today
        self.stop = stop  # it stops all training today
        self.measured = {each.day: each for each in measured}
        self.check_ins = {each.day: each for each in check_ins}

    def on(self, day: date) -> Wellness:
        return self.measured.get(day) or Wellness(day=day)

    def days(self, count: int, *, skipping: int = 0) -> list[date]:
        """`count` days, oldest first, that end `skipping` days before today."""
        return [self.today - timedelta(days=back) for back in reversed(range(skipping, skipping + count))]

    def figures(self, figure: Callable[[Wellness], float | None], count: int, *, skipping: int = 0) -> list[float]:
        """The known values of those days. A zero counts as unknown, since no pulse, HRV or sleep score is zero."""
        return [known for day in self.days(count, skipping=skipping) if (known := figure(self.on(day)))]

    def night_s(self, day: date) -> float | None:
        check_in = self.check_ins.get(day)
        return check_in.sleep_s if check_in and check_in.sleep_s is not None else self.on(day).sleep.asleep_s or None

    def slept_s(self, day: date) -> float | None:
        """The night that ended on this day, and the day's naps."""
        night, naps = self.night_s(day), self.on(day).sleep.nap_s or 0
        return None if night is None else night + (naps if naps >= SHORTEST_NAP_S else 0)

    def hours_slept(self, count: int, *, skipping: int = 0) -> list[float]:
        return [known / 3600 for day in self.days(count, skipping=skipping) if (known := self.slept_s(day)) is not None]
