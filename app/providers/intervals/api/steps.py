"""Steps in the text that intervals.icu parses, and other text made safe to stand beside them.

Its parser reports no mistake: a step that it cannot read vanishes, and a line of notes can become one. So a step's line
holds only our own words.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import isclose

from app.training.endurance.fitness import SportThresholds
from app.training.planned import PlannedWorkout, Repeat, Step, StepKind, StepTarget, flatten
from app.training.plans.device_notes import is_walk_in_run
from app.training.plans.device_steps import Unsupported
from app.training.units import METRES_PER, Units, pace_unit

_CUES: dict[StepKind, str] = {
    "warmup": "Warm up", "work": "Work", "recovery": "Recover", "rest": "Rest", "cooldown": "Cool down",
}  # fmt: skip
_MAX_UNROLLED = 500
METRES = {"mtr": 1.0, "km": METRES_PER["km"], "mi": METRES_PER["mi"]}


def plain_lines(text: str) -> list[str]:
    """Nobody's words can become a step or a repeat: no line begins with a dash, and no figure has an `x`."""
    visible = (" ".join("".join(filter(str.isprintable, word)) for word in each.split()) for each in text.splitlines())
    unrepeated = (re.sub(r"(?<=\d)(\s*)[xX](?![a-zA-Z])", r"\1×", each).strip() for each in visible)
    return [re.sub(r"^[-*\u2010-\u2015\u2212]+\s*", "• ", each) for each in unrepeated if each]


@dataclass(frozen=True)
class StepWriter:
    workout: PlannedWorkout
    units: Units
    held: SportThresholds  # at intervals.icu, for this sport

    def lines(self, steps: Sequence[Repeat | Step]) -> list[str]:
        """A repeat has a blank line on each side. Raises `Unsupported`."""
        blocks = (["", *self._block(each), ""] if isinstance(each, Repeat) else [self._line(each)] for each in steps)
        text = "\n".join(line for block in blocks for line in block)
        return re.sub(r"\n{3,}", "\n\n", text).strip().splitlines()

    def words(self, step: Step) -> str:
        """Its cue, its length if it has one, and its target."""
        if len(step.targets) > 1:
            measures = " and ".join(each.measure for each in step.targets)
            raise Unsupported(f"A step targets {measures}, and only one can be sent. Put the other in notes.")
        cue = "Walk" if is_walk_in_run(step, self.workout) else _CUES[step.kind]
        gear = step.gear and step.gear.replace("_", " ")
        return " ".join(filter(None, (cue, step.stroke, gear, _length(step), *map(self._target, step.targets))))

    def _block(self, repeat: Repeat) -> list[str]:
        if sum(times for _, times in flatten(repeat.steps)) > _MAX_UNROLLED:
            raise Unsupported(f"intervals.icu cannot nest repeats, and these make over {_MAX_UNROLLED} steps.")
        lines = [self._line(each) for each in _unrolled(repeat.steps)]
        return [f"{repeat.times}x", *lines] if repeat.times > 1 else lines

    def _line(self, step: Step) -> str:
        if not _length(step):
            ending = "the lap button" if step.ending == "lap" else step.ending.replace("_", " ")
            raise Unsupported(
                f"A step ends on {ending}, which intervals.icu would drop. Give duration_min or distance."
            )
        return f"- {self.words(step)}{'' if step.kind == 'work' else f' intensity={step.kind}'}"

    def _target(self, target: StepTarget) -> str:
        low, high = target.low or 0, target.high or 0
        match target.measure:
            case "power":
                return f"Z{target.zone}" if target.zone else f"{low:.0f}-{high:.0f}w"
            case "heart_rate":
                return f"Z{target.zone} HR" if target.zone else self._heart_rate(low, high)
            case "pace" | "speed" if target.measure == "pace" or self.workout.family in ("running", "walking"):
                return self._pace(low, high)
        raise Unsupported(f"Spotter knows no form for a {target.measure} target at intervals.icu. Put it in notes.")

    def _heart_rate(self, low: float, high: float) -> str:
        """It takes no beats a minute, only shares of the figures that it holds."""
        whole, name = (self.held.threshold_hr, "LTHR") if self.held.threshold_hr else (self.held.max_hr, "HR")
        if not whole:
            raise Unsupported(
                f"A heart rate in bpm needs the threshold heart rate for {self.workout.sport} in intervals.icu's "
                "settings. Give a zone, or call sync_sources once the person has set it."
            )
        return f"{100 * low / whole:.0f}-{100 * high / whole:.0f}% {name}"

    def _pace(self, slowest: float, fastest: float) -> str:
        pool, swim = self.workout.pool, self.workout.sport == "swimming"
        units = self.units.overridden(distance="yd" if pool.yards else "m") if pool and swim else self.units
        unit = pace_unit("swimming" if swim else "running", units)  # it has no pace per 500 m
        assert unit
        times = ("{}:{:02}".format(*divmod(round(unit[0] / speed), 60)) for speed in (fastest, slowest))
        return f"{'-'.join(times)}/{unit[1].replace('yd', 'y')} Pace"


def _unrolled(steps: Sequence[Repeat | Step]) -> Iterator[Step]:
    for each in steps:
        if isinstance(each, Repeat):
            yield from list(_unrolled(each.steps)) * each.times
        else:
            yield each


def _length(step: Step) -> str | None:
    """`m` is minutes there, so metres are `mtr`."""
    if step.duration_s:
        minutes, seconds = divmod(max(1, round(step.duration_s)), 60)
        return f"{f'{minutes}m' if minutes else ''}{f'{seconds}s' if seconds else ''}"
    if not (metres := step.distance_m):
        return None
    unit = next((each for each in ("mi", "km") if isclose(metres / METRES[each], round(metres / METRES[each]))), "mtr")
    return f"{max(1, round(metres / METRES[unit]))}{unit}"
