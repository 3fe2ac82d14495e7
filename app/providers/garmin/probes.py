"""Each read that a connection allows, once."""

from datetime import date, timedelta
from functools import partial

from app.providers.contract import Access
from app.providers.garmin.client import PROFILE, Client
from app.providers.garmin.detail import read_detail
from app.providers.garmin.fitness import parts
from app.providers.garmin.listing import Listing
from app.providers.garmin.profile import SETTINGS
from app.providers.garmin.recordings import read_activity
from app.providers.garmin.series import Ranges
from app.providers.garmin.watch.calendar import Calendar
from app.providers.probing import Probe


async def probes(client: Client, access: Access, today: date) -> dict[str, Probe]:
    ranges = Ranges(client, access, today)
    series = [*await ranges.recovery(), ranges.weight()]
    beyond_key: dict[str, Probe] = {
        "account": partial(client.get, access, PROFILE),
        "planned workouts": partial(_planned, Calendar(client, access), today),
    }
    return {
        **({} if await client.by_key(access) else beyond_key),
        "settings": partial(client.get, access, SETTINGS),
        "activities": partial(_activities, client, access),
        **{each.name: partial(each.read, today - timedelta(days=each.longest - 1), today) for each in series},
        **await parts(client, access, today),
    }


async def _activities(client: Client, access: Access) -> None:
    """The list, then the details of the newest lifting session and of the newest other activity."""
    recordings = filter(None, map(read_activity, reversed(await Listing(client, access).next_page())))
    for newest in {each.sport == "strength": each for each in recordings}.values():
        await read_detail(client, access, newest)


async def _planned(calendar: Calendar, today: date) -> None:
    await calendar.marks()
    for entry in (await calendar.entries(today, today + timedelta(days=7)))[:1]:
        await calendar.workout(entry.workout_id)
