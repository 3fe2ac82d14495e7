"""An injury, and what it restricts."""

from dataclasses import replace
from datetime import date, datetime
from typing import Literal, get_args

from app.training.exercises import TAGS, Region, Tag
from app.training.injuries import rules
from app.training.injuries.rules import Limb
from app.training.routines import Prescription
from app.training.values import value
from app.training.workouts import Source

type Side = Literal["left", "right", "both"]
type Severity = Literal["mild", "moderate", "severe"]
type Status = Literal["active", "improving", "resolved"]

SEVERITIES: tuple[Severity, ...] = get_args(Severity.__value__)


@value
class Restrictions:
    forbidden: frozenset[Tag] = frozenset()
    capped: frozenset[Tag] = frozenset()
    run_minutes: int = rules.RUN_CAP_MINUTES  # a day, where running is capped
    resting: Limb | None = None  # no work at all for it
    no_training: bool = False

    def banning(self, tags: frozenset[Tag]) -> "Restrictions":
        forbidden = self.forbidden | tags
        if "run" in forbidden:
            forbidden |= {"fast_run"}
        return replace(self, forbidden=forbidden, capped=self.capped - forbidden)

    @property
    def caps_running(self) -> bool:
        return bool(self.capped & {"run", "fast_run"})

    def strictest(self, other: "Restrictions") -> "Restrictions":
        minutes = [each.run_minutes for each in (self, other) if each.caps_running]
        return Restrictions(
            capped=self.capped | other.capped,
            run_minutes=min(minutes, default=rules.RUN_CAP_MINUTES),
            resting=self.resting or other.resting,
            no_training=self.no_training or other.no_training,
        ).banning(self.forbidden | other.forbidden)


@value
class Note:
    day: date
    text: str


@value
class Injury:
    id: str
    region: Region
    severity: Severity
    recorded_at: datetime  # on the person's clock
    zone: str = "UTC"  # where they were then
    side: Side | None = None
    onset: date | None = None
    status: Status = "active"
    clinician: Restrictions | None = None  # these replace the defaults
    also_forbidden: frozenset[Tag] = frozenset()
    flared: bool = False  # pain passed the limit, so its caps are bans
    no_training: bool = False
    red_flags: tuple[str, ...] = ()
    rehab: tuple[Prescription, ...] = ()  # each allowed up to this dose a day
    notes: tuple[Note, ...] = ()
    source: Source = "spotter"
    worsenings: int = 0  # an exception or a proposal made before the latest one no longer holds

    @property
    def is_open(self) -> bool:
        return self.status != "resolved"

    @property
    def place(self) -> str:
        region = "Achilles" if self.region == "achilles" else self.region
        return f"{region} (both sides)" if self.side == "both" else f"{self.side or ''} {region}".strip()

    @property
    def label(self) -> str:
        return f"{self.severity} {self.place} injury"

    @property
    def base(self) -> Restrictions:
        return self.clinician or defaults(self.region, self.severity)

    @property
    def restrictions(self) -> Restrictions:
        if not self.is_open:
            return Restrictions()
        banned = self.base.banning(self.also_forbidden | (self.base.capped if self.flared else frozenset()))
        return replace(banned, no_training=self.no_training)


@value
class UnclearInjury:
    """An injury that a provider lists, in a form that names no one region. The person has to be asked."""

    id: str
    source: Source
    words: str  # whatever text the provider's entry holds


def worse(one: Severity, other: Severity) -> Severity:
    return max(one, other, key=SEVERITIES.index)


def in_order(tags: frozenset[Tag]) -> list[Tag]:
    return [tag for tag in TAGS if tag in tags]


def defaults(region: Region, severity: Severity) -> Restrictions:
    affected, limb = rules.AFFECTED[region], rules.LIMB_OF[region]
    if severity == "mild":
        return Restrictions(capped=affected).banning(affected & rules.FORBIDDEN_WHEN_MILD)
    if severity == "moderate":
        return Restrictions(forbidden=affected)
    return Restrictions(forbidden=affected | rules.LIMB_TAGS[limb], resting=limb)
