"""What a gym holds, and so which exercises and weights it allows. Sizes that are None were not given."""

from typing import Literal

from app.training.exercises import EQUIPMENT, Equipment, Exercise
from app.training.sources import Source
from app.training.units import KG_PER, WeightUnit
from app.training.values import value
from app.training.weights import ROUNDING_KG, Plate, Weights, from_plates

type BarKind = Literal["barbell", "ez_bar", "trap_bar", "smith_machine"]


@value
class Bar:
    kind: BarKind
    kg: float


@value
class Stack:
    machine: Equipment | None = None  # None: every machine that has no entry of its own
    step_kg: float
    top_kg: float | None = None


@value
class _UsualSizes:
    """What a commercial gym has, in the unit on its labels."""

    dumbbells: tuple[float, ...]
    kettlebells: tuple[float, ...]
    bars: dict[BarKind, float]
    plates: dict[float, int]
    stack_step: float
    stack_top: float


_USUAL: dict[WeightUnit, _UsualSizes] = {
    "kg": _UsualSizes(
        dumbbells=(*range(1, 10), *range(10, 51, 2)),
        kettlebells=(4, 6, 8, 12, 16, 20, 24, 28, 32),
        bars={"barbell": 20, "ez_bar": 10, "trap_bar": 25, "smith_machine": 10},
        plates={20: 20, 15: 2, 10: 2, 5: 2, 2.5: 2, 1.25: 2},
        stack_step=2.5,
        stack_top=120,
    ),
    "lb": _UsualSizes(
        dumbbells=(2.5, 5, 7.5, 10, 12.5, 15, 17.5, *range(20, 121, 5)),
        kettlebells=(10, 15, 20, 25, 35, 45, 53, 62, 70),
        bars={"barbell": 45, "ez_bar": 25, "trap_bar": 55, "smith_machine": 20},
        plates={45: 20, 25: 2, 10: 4, 5: 2, 2.5: 2},
        stack_step=5,
        stack_top=260,
    ),
}
BAR_OF_LOAD: dict[str, BarKind] = {
    "barbell": "barbell",
    "ez_bar": "ez_bar",
    "trap_bar": "trap_bar",
    "smith": "smith_machine",
}

_SPECIALIST: frozenset[Equipment] = frozenset(
    {
        "rings", "glute_ham_bench", "balance_board", "battle_ropes", "sled", "punching_bag", "pullover_machine",
        "decline_press_machine", "shrug_machine", "pendulum_squat_machine", "belt_squat_machine",
        "standing_leg_curl_machine", "reverse_hyper_machine", "ski_erg", "bicycle", "pool",
    }
)  # fmt: skip
PRESETS: dict[str, frozenset[Equipment]] = {
    "full_gym": frozenset(EQUIPMENT) - _SPECIALIST,
    "garage_gym": frozenset({"barbell", "plates", "rack", "bench", "pull_up_bar"}),
    "hotel_gym": frozenset({"dumbbells", "incline_bench", "treadmill", "stationary_bike"}),
    "bodyweight": frozenset(),
}


@value
class Gym:
    id: str | None = None  # None: the gym that is assumed for a person who saved none
    name: str
    source: Source = "spotter"
    unit: WeightUnit = "kg"  # on the labels of its plates, and of the usual sizes where none are given
    equipment: frozenset[Equipment] = frozenset()
    dumbbells_kg: tuple[float, ...] | None = None  # a pair of each
    kettlebells_kg: tuple[float, ...] | None = None
    bars: tuple[Bar, ...] = ()
    plates: tuple[Plate, ...] | None = None
    stacks: tuple[Stack, ...] = ()
    unplaced: tuple[str, ...] = ()  # what its app lists under names that we do not know; none of it counts

    @classmethod
    def assumed(cls, unit: WeightUnit) -> "Gym":
        return cls(name="Assumed full gym", unit=unit, equipment=PRESETS["full_gym"])

    def lacks(self, exercise: Exercise) -> frozenset[Equipment]:
        missing = exercise.missing_from(self.equipment)
        if not missing and exercise.load in ("plate", "plates") and self.weights_for(exercise) is None:
            return frozenset({"plates"})
        return missing

    def allows(self, exercise: Exercise) -> bool:
        return not self.lacks(exercise)

    def weights_for(self, exercise: Exercise) -> Weights | None:
        """None for an exercise without a weight to choose, such as one with a band."""
        usual = _USUAL[self.unit]
        match exercise.load:
            case "dumbbell" | "dumbbells":
                return self._fixed(self.dumbbells_kg, usual.dumbbells)
            case "kettlebell":
                return self._fixed(self.kettlebells_kg, usual.kettlebells)
            case "stack":
                return self._stack(exercise)
            case "plates" | "plate":
                return self._plate_loaded((0,), sides=2 if exercise.load == "plates" else 1)
            case "barbell" | "ez_bar" | "trap_bar" | "smith":
                kind = BAR_OF_LOAD[exercise.load]
                bars = tuple(bar.kg for bar in self.bars if bar.kind == kind)
                return self._plate_loaded(bars or (self._kg(usual.bars[kind]),), sides=2)
        return None

    def added_weights(self) -> Weights | None:
        """What can be hung from a belt or held, to make body-weight work harder."""
        usual = _USUAL[self.unit]
        if "plates" in self.equipment:
            return self._plate_loaded((0,), sides=1)
        if "dumbbells" in self.equipment:
            return self._fixed(self.dumbbells_kg, usual.dumbbells)
        return self._fixed(self.kettlebells_kg, usual.kettlebells) if "kettlebell" in self.equipment else None

    def loads_for(self, exercise: Exercise | None) -> Weights | None:
        """What a lift can progress through: its own weights, or those that can be added to the body."""
        if exercise is None:
            return None
        return self.added_weights() if exercise.bodyweight else self.weights_for(exercise)

    def _kg(self, labelled: float) -> float:
        return labelled * KG_PER[self.unit]

    def _fixed(self, given: tuple[float, ...] | None, usual: tuple[float, ...]) -> Weights:
        return Weights(kg=tuple(sorted(given or map(self._kg, usual))), assumed=not given)

    def _plate_loaded(self, bars_kg: tuple[float, ...], sides: int) -> Weights | None:
        usual = tuple(Plate(kg=self._kg(size), count=count) for size, count in _USUAL[self.unit].plates.items())
        return from_plates(usual if self.plates is None else self.plates, bars_kg, sides, self.plates is None)

    def _stack(self, exercise: Exercise) -> Weights:
        usual = _USUAL[self.unit]
        fitting = [each for each in self.stacks if each.machine is None or each.machine in exercise.equipment]
        stack = min(fitting, key=lambda each: each.machine is None, default=Stack(step_kg=self._kg(usual.stack_step)))
        steps = int(((stack.top_kg or self._kg(usual.stack_top)) + ROUNDING_KG) / stack.step_kg)
        return Weights(kg=tuple(stack.step_kg * count for count in range(1, max(steps, 1) + 1)), assumed=not fitting)


@value
class NewEquipment:
    """Equipment to add to a gym that lives in an app."""

    gym: str | None  # its name or id. None for the only one there
    names: tuple[str, ...]
