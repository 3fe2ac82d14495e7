"""Zones, as the bounds between them, so that they leave no gaps. Bounds rise with effort."""

from datetime import date

from app.training.endurance.fitness import DeviceFitness
from app.training.endurance.thresholds import Thresholds
from app.training.sports import Sport, family

# Our convention, all three. Where power zones 1 to 6 end, as shares of FTP.
POWER_BOUNDS = (0.55, 0.75, 0.90, 1.05, 1.20, 1.50)
# Where pace zones 1 to 4 end, as multiples of the threshold's time per km.
PACE_BOUNDS = (1.25, 1.15, 1.05, 0.96)
# For want of a device's, where heart-rate zones 1 to 5 begin, as shares of threshold heart rate.
HR_FLOORS = (0.65, 0.82, 0.90, 0.95, 1.0)


def power_bounds(ftp: float) -> tuple[float, ...]:
    return tuple(ftp * share for share in POWER_BOUNDS)


def speed_bounds(threshold_speed: float) -> tuple[float, ...]:
    return tuple(threshold_speed / multiple for multiple in PACE_BOUNDS)


def hr_floors(sport: Sport, day: date, thresholds: Thresholds, device: DeviceFitness) -> tuple[float, ...] | None:
    """The device's zones for the sport, else its default ones, else ours."""
    rows = device.hr_zone_floors or {}
    if floors := rows.get(sport) or rows.get(family(sport)) or rows.get("default"):
        return floors
    threshold = thresholds.on("threshold_hr", day)
    return None if threshold is None else tuple(threshold * share for share in HR_FLOORS)
