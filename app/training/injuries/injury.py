"""An injury, and what it restricts."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime
from typing import Literal, get_args

from app.training.exercises import TAGS, Region, Tag
from app.training.injuries import rules
from app.training.routines import Prescription
from app.training.sources import Source
from app.training.strength.one_rep_max import SAME_KG
from app.training.units import Units
from app.training.values import value

type Side = Literal["left", "right", "both"]
type Severity = Literal["mild", "moderate", "severe"]
type InjuryStatus = Literal["active", "improving", "resolved"]

SEVERITIES: tuple[Severity, ...] = get_args(Severity.__value__)


@value
class Restrictions:
    forbidden: frozenset[Tag] = frozenset()
    capped: frozenset[Tag] = frozenset()
    run_minutes: int = rules.RUN_CAP_MINUTES  # a day, where running is capped
    resting: rules.Limb | None = None  # no work at all for it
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
class InjuryNote:
    day: date
    text: str


@value
class Resolution:
    """An injury as it stood when it was resolved. Its return rests on this, which no later edit reaches."""

    day: date
    away_since: date
    severity: Severity
    restricted: Restrictions


@value
class Injury:
    id: str
    region: Region
    severity: Severity
    recorded_at: datetime  # on the person's clock
    zone: str = "UTC"  # where they were then
    side: Side | None = None
    onset: date | None = None
    status: InjuryStatus = "active"
    clinician: Restrictions | None = None  # these replace the defaults
    also_forbidden: frozenset[Tag] = frozenset()
    flared: bool = False  # pain passed the limit, so its caps are bans
    no_training: bool = False
    red_flags: tuple[str, ...] = ()
    rehab: tuple[Prescription, ...] = ()  # each allowed up to this dose a day
    notes: tuple[InjuryNote, ...] = ()
    source: Source = "spotter"
    worsenings: int = 0  # an exception or a proposal made before the latest one no longer holds
    first_onset: date | None = None  # where the onset has since been moved to a later day
    resolution: Resolution | None = None  # the latest, which stays if the injury opens again

    @property
    def is_open(self) -> bool:
        return self.status != "resolved"

    @property
    def place(self) -> str:
        region = "Achilles" if self.region == "achilles" else self.region
        return f"{region} (both sides)" if self.side == "both" else f"{self.side or ''} {region}".strip()

    @property
    def symptoms(self) -> str | None:
        """What stops all training, in words."""
        return (rules.symptoms_in_words(self.red_flags) or None) if self.no_training else None

    @property
    def is_stop(self) -> bool:
        """Symptoms alone are filed under the chest, and are no injury of it."""
        return self.region == "chest" and self.symptoms is not None

    @property
    def name(self) -> str:
        return f"stop for {self.symptoms}" if self.is_stop else f"{self.place} injury"

    @property
    def label(self) -> str:
        return self.name if self.is_stop else f"{self.severity} {self.name}"

    @property
    def away_since(self) -> date:
        return min(filter(None, (self.first_onset, self.onset, self.recorded_at.date())))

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


def dose_in_words(dose: Prescription, units: Units) -> str:
    amount = f"{dose.seconds} s" if dose.seconds else dose.top_reps
    weight = f" at {units.say_weight(dose.weight_kg)}" if dose.weight_kg else ""
    return f"{dose.set_count} × {amount}{weight}"


def within_dose(dose: Prescription, given: Sequence[Prescription]) -> bool:
    """A rehabilitation exercise is allowed at its stated dose."""
    return sum(each.set_count + each.warmup_sets for each in given) <= dose.set_count and all(
        not each.amrap
        and (each.top_reps or 0) <= (dose.top_reps or 0)
        and (each.seconds or 0) <= (dose.seconds or 0)
        and (each.weight_kg or 0) <= (dose.weight_kg or 0) + SAME_KG
        for each in given
    )
