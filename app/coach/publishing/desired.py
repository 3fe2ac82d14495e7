"""What should be published, as things stand now. It calls no provider."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cached_property

from app.engine.connections import CONNECTIONS
from app.engine.person import Person
from app.engine.publisher import Publisher, Rendering
from app.records import history
from app.records.exercises import catalogue_of, preferences_of
from app.records.fitness import thresholds
from app.records.gyms import Gyms, gyms_of
from app.records.injury_gate import gate_of
from app.records.lifting_program import plan_ahead
from app.records.published import COPIES, WATCHED_FOR, Copy
from app.training.endurance.fitness import SportThresholds
from app.training.endurance.thresholds import Thresholds
from app.training.exercises import Catalogue
from app.training.findings import refused
from app.training.injuries.gate import InjuryGate
from app.training.injuries.waivers import injury_version
from app.training.planned import PlannedWorkout, by_day
from app.training.plans.device_steps import DeviceContext
from app.training.sources import Source
from app.training.sports import Sport


@dataclass(frozen=True)
class DesiredState:
    today: date
    gate: InjuryGate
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

    def forbidden(self, app: Source) -> list[Copy]:
        """Judged as they were sent too, since mending the plan does not change what is on the watch."""
        live = [each for each in self.copies if (each.outlet, each.state) == (app, "live") and each.day >= self.today]
        others = [replace(each.workout, id=each.key) for each in live if each.workout.id not in self.blocked]
        as_sent = self.gate.blocked(others)
        return [each for each in live if each.key in as_sent or each.workout.id in self.blocked]

    def render(
        self, publisher: Publisher, workout: PlannedWorkout, app_thresholds: Mapping[Sport, SportThresholds]
    ) -> Rendering | None:
        """The app's thresholds are not read with the rest, so that damage to them cannot stop a withdrawal."""
        context = DeviceContext(
            catalogue=self.catalogue,
            gym=self.gyms.find(workout.gym_id or "") or self.gyms.default(self.gate.units.weight),
            units=self.gate.units,
            threshold_speed=self.thresholds.on("run_speed", workout.day),
            cues=self.cues,
            app_thresholds=app_thresholds,
        )
        allowed = [each for each in by_day(self.plan)[workout.day] if each.id not in self.blocked]
        return publisher.render(workout, context, allowed)


async def desired_state(person: Person) -> DesiredState:
    store, today = person.store, await person.today()
    gate = await gate_of(store, person.now())
    return DesiredState(
        today=today,
        gate=gate,
        plan=[each for each in await plan_ahead(store, today, gate) if each.sport != "rest"],
        copies=await store.read(COPIES),
        maybe_moved=await _maybe_moved(person, gate, today),
        catalogue=await catalogue_of(store),
        gyms=await gyms_of(store),
        thresholds=await thresholds(store),
        cues={id: each.cues[0] for id, each in (await preferences_of(store)).items() if each.cues},
    )


async def _maybe_moved(person: Person, gate: InjuryGate, today: date) -> list[Copy]:
    """Copies whose day is over, but which the person may have moved to a later one in the app's calendar.

    Only those that an injury or a return forbids, and once for each: `looked_for` comes back with it added.
    """
    if not gate.can_refuse:
        return []
    accounts = await _accounts_where_copies_move(person)
    found = [
        replace(each, looked_for=each.looked_for | new)
        for each in await person.store.read(COPIES)
        if accounts.get(each.outlet) == each.account_id
        and each.state in ("live", "leaving")
        and today - WATCHED_FOR <= each.last_day < today
        and (new := _forbidding(gate, each, today) - each.looked_for)
    ]
    if not found:
        return []
    done = await history.between(person.store, min(each.day for each in found), today + timedelta(days=1))
    followed = {(part.source, part.followed) for workout in done for part in workout.parts}
    return [each for each in found if (each.outlet, each.ref) not in followed]


async def _accounts_where_copies_move(person: Person) -> dict[Source, str]:
    connections = await person.store.read(CONNECTIONS)
    return {
        source: connections[source].account_id
        for source, each in person.services.all_connectors.items()
        if source in connections and each.publisher and each.publisher.copies_move
    }


def _forbidding(gate: InjuryGate, copy: Copy, today: date) -> frozenset[str]:
    """It is judged by itself, since its day is unknown. An exception was for the planned day, so none applies."""
    alone, workout = replace(gate, done=()), replace(copy.workout, day=today)
    injuries = (injury_version(each) for each in gate.injuries if refused(alone.check_injury(each, workout)))
    return frozenset({*injuries, *alone.obstacles(workout)})
