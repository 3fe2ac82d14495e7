"""Each read once, and of a list only its start."""

from functools import partial

from app.providers.fields import dig, identifier
from app.providers.fitbod.client import Client
from app.providers.fitbod.listing import WORKOUTS, Listing
from app.providers.fitbod.resources import RESOURCES, Resource, read
from app.providers.probing import Probe

_SAMPLE = 25
_SUMMARIES = "workout_summaries"  # it needs a workout's id


def probes(client: Client) -> dict[str, Probe]:
    named = {name: partial(_sample, client, each) for name, each in RESOURCES.items() if name != _SUMMARIES}
    return {"workouts": partial(_workouts, client), **named}


async def _sample(client: Client, resource: Resource) -> object:
    return await (Listing(client, resource.path).page(1, _SAMPLE) if resource.paged else read(client, resource))


async def _workouts(client: Client) -> None:
    newest = await Listing(client, WORKOUTS, {"sort": "-date_performed"}).page(1, _SAMPLE)
    if newest and (id := identifier(dig(newest[0], "attributes", "external_id"))):
        await read(client, RESOURCES[_SUMMARIES].filtered({"id": id}))
