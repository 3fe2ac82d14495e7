"""Garmin's share of `sync_sources`: what it will cost, and the weight for someone who has never weighed in."""

from app.coach.body import weigh_ins
from app.coach.garmin import gaps
from app.coach.garmin.fitness import FitnessFeed
from app.coach.garmin.ranges import PROFILE_WEIGHT, RangeFeed
from app.coach.person import Person
from app.coach.sources.connections import CONNECTIONS, require_current
from app.coach.sources.feeds import progress_of
from app.coach.workouts import recordings
from app.providers.contract import Access
from app.providers.garmin import Garmin
from app.providers.garmin.fitness import PROFILE
from app.providers.garmin.listing import PAGE_SIZE
from app.training.body import WeighIn
from app.training.values import Json
from app.vault.reading import Draft


async def cost(person: Person, garmin: Garmin, full: bool, access: Access) -> Json:
    """The refresh is an estimate: Garmin does not say how many activities there are."""
    activities = (await recordings.coverage(person.store, "garmin"))["workouts"]
    refresh = activities // PAGE_SIZE + 3  # a page to begin, one that overlaps, and an empty one to end
    for feed in person.services.feeds:
        if isinstance(feed, RangeFeed | FitnessFeed):
            cursor = (await person.store.read(progress_of(feed))).cursor
            refresh += await feed.cost(person, access, cursor, full or not feed.sees_old_edits)
    return {"refresh_about": refresh, "gaps": len(await gaps.plan(person, garmin, access, await gaps.find(person)))}


async def take_profile_weight(person: Person, garmin: Garmin, access: Access) -> None:
    """The profile's weight has no date and may be years old, so it stands only where no source knows another."""
    connection, today = (await person.store.read(CONNECTIONS))["garmin"], await person.today()
    read = (await garmin.fitness(access, today)).get(PROFILE)
    if read is None or await weigh_ins.latest_body(person.store) or not (weight_kg := (await read()).weight_kg):
        return

    async def store(draft: Draft) -> None:
        await require_current(draft, "garmin", connection.id)
        weigh_in = WeighIn(source="garmin", key=PROFILE_WEIGHT, day=today, weight_kg=weight_kg)
        await weigh_ins.file(draft, "garmin", [weigh_in])

    await person.store.change(store)
