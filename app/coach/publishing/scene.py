"""What should be published, as things stand now. It calls no provider."""

from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

from app.coach.endurance.fitness import thresholds
from app.coach.exercises.personal import catalogue_of, preferences_of
from app.coach.injuries.gate import gate_of
from app.coach.person import Person, Services
from app.coach.planning import stored
from app.coach.publishing.garmin import Watch
from app.coach.publishing.ledger import LEDGER, Copy
from app.coach.publishing.moved import to_look_for
from app.coach.publishing.opengym import GymApp
from app.coach.publishing.target import Rendering, Target
from app.coach.strength.gyms import Gyms, gyms_of
from app.training.endurance.thresholds import Thresholds
from app.training.exercises import Catalogue
from app.training.injuries.gate import Gate
from app.training.plans.editing import by_day
from app.training.plans.planned import PlannedWorkout
from app.training.plans.spelling import Setting
from app.training.profile import Outlet


def targets_of(services: Services) -> dict[Outlet, Target]:
    targets: dict[Outlet, Target] = {}
    if services.garmin:
        targets["garmin"] = Watch(services.garmin)
    if services.opengym:
        targets["opengym"] = GymApp(services.opengym)
    return targets


@dataclass(frozen=True)
class Scene:
    today: date
    gate: Gate
    plan: list[PlannedWorkout]  # from today on, without rest days
    copies: tuple[Copy, ...]
    maybe_moved: list[Copy]  # past and forbidden, and still to be looked for on later days
    catalogue: Catalogue
    gyms: Gyms
    thresholds: Thresholds
    cues: dict[str, str]

    @cached_property
    def blocked(self) -> dict[str, str]:
        """Why, by planned workout."""
        return {id: found[0].message for id, found in self.gate.blocked(self.plan).items()}

    def forbidden(self, outlet: Outlet) -> list[Copy]:
        """Judged as they were sent too, since mending the plan does not change what is on the watch."""
        live = [
            each for each in self.copies if (each.outlet, each.state) == (outlet, "live") and each.day >= self.today
        ]
        others = [replace(each.workout, id=each.key) for each in live if each.workout.id not in self.blocked]
        as_sent = self.gate.blocked(others)
        return [each for each in live if each.key in as_sent or each.workout.id in self.blocked]

    def render(self, target: Target, workout: PlannedWorkout) -> Rendering | None:
        setting = Setting(
            catalogue=self.catalogue,
            gym=self.gyms.find(workout.gym_id or "") or self.gyms.default(self.gate.units.weight),
            units=self.gate.units,
            threshold_speed=self.thresholds.on("run_speed", workout.day),
            cues=self.cues,
        )
        allowed = [each for each in by_day(self.plan)[workout.day] if each.id not in self.blocked]
        return target.render(workout, setting, allowed)


async def scene_of(person: Person) -> Scene:
    store, today = person.store, await person.today()
    gate = await gate_of(store, person.now())
    return Scene(
        today=today,
        gate=gate,
        plan=[each for each in await stored.between(store, today) if each.sport != "rest"],
        copies=await store.read(LEDGER),
        maybe_moved=await to_look_for(store, gate, today),
        catalogue=await catalogue_of(store),
        gyms=await gyms_of(store),
        thresholds=await thresholds(store),
        cues={id: each.cues[0] for id, each in (await preferences_of(store)).items() if each.cues},
    )
