"""What a watch and a scale would have measured of the sample athlete."""

from datetime import time

from app.coach.sample.training import Stage
from app.training.body import WeighIn
from app.training.recovery.days import Sleep, Wellness

_WEIGHED_ON = (0, 2, 5)


def wellness(stage: Stage) -> Wellness:
    """One draw says how good the night was, so sleep, pulse and HRV move together."""
    dice = stage.dice("night")
    night = max(-2.5, min(dice.gauss(), 2))
    asleep_s = 60 * round(472 + 25 * night + (20 if stage.day.weekday() >= 5 else 0))
    deep_s, rem_s = (60 * round(asleep_s / 60 * dice.uniform(*share)) for share in ((0.15, 0.21), (0.19, 0.25)))
    return Wellness(
        day=stage.day,
        sleep=Sleep(
            asleep_s=asleep_s,
            deep_s=deep_s,
            rem_s=rem_s,
            light_s=asleep_s - deep_s - rem_s,
            awake_s=60 * dice.randint(8, 30),
            score=round(82 + 5 * night + dice.uniform(-3, 3)),
        ),
        hrv_ms=round(50 + 14 * stage.form + 3 * night + dice.gauss(0, 3)),
        resting_hr=round(57 - 7 * stage.form - night + dice.gauss(0, 1)),
        stress=round(28 - 3 * night + dice.uniform(-5, 5)),
        steps=dice.randint(6500, 14_000),
    )


def weigh_in(stage: Stage) -> WeighIn | None:
    if stage.day.weekday() not in _WEIGHED_ON:
        return None
    dice = stage.dice("scale")
    return WeighIn(
        source="spotter",
        key=f"sample_{stage.day}",
        day=stage.day,
        clock=time(6, 45),
        weight_kg=round(84 - 7 * stage.form + dice.gauss(0, 0.3), 1),
        body_fat_pct=round(24 - 8 * stage.form + dice.gauss(0, 0.3), 1),
    )
