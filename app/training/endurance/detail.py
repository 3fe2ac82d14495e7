"""What a source knows of one recording beyond its summary."""

from app.training.planned import StepKind
from app.training.values import value
from app.training.workouts import Lift


@value
class Lap:
    duration_s: float | None = None
    distance_m: float | None = None
    avg_hr: float | None = None
    max_hr: float | None = None
    avg_power: float | None = None
    max_power: float | None = None
    cadence: float | None = None  # steps or turns a minute
    elevation_gain_m: float | None = None
    kind: StepKind | None = None


@value
class Detail:
    laps: tuple[Lap, ...] = ()
    hr_zone_seconds: tuple[float, ...] | None = None  # from zone 1 up
    power_zone_seconds: tuple[float, ...] | None = None
    lifts: tuple[Lift, ...] = ()  # as the watch counted and guessed them
    rpe: float | None = None  # 0 to 10
    unread: tuple[str, ...] = ()  # the parts whose call failed, in plain words, such as "laps"
    needs_sign_in: tuple[str, ...] = ()  # likewise, those that this way of connecting cannot read
