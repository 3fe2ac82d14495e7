import asyncio

from tests.harness import answer_of
from tests.standins.garmin import run


async def test_fifty_writes_sent_twice_land_once_each_beside_a_refresh_and_a_sync(world):
    member = world.garmin.add_account()
    member.add(*(run(f"2026-02-{day:02} 07:00") for day in range(1, 29)))
    world.garmin.page_cap = 5
    chat = await world.join(garmin=member)
    world.garmin.expire_access_tokens()
    world.garmin.refreshes = 0
    async with chat.client() as client:
        writes = [{"sport": "yoga", "date": "2026-02-14", "name": f"Class {n}"} for n in range(50)]
        synced, *results = await asyncio.gather(
            client.call_tool("sync_sources", {}), *(client.call_tool("log_workout", each) for each in writes * 2)
        )
    answers = [answer_of(each) for each in results]
    assert [each["id"] for each in answers[:50]] == [each["id"] for each in answers[50:]]
    assert sum(each["status"] == "saved" for each in answers) == 50
    assert (answer_of(synced)["status"], world.garmin.refreshes) == ("saved", 1)
    assert (await chat.call("list_workouts"))["totals"]["workouts"] == 50 + 28


async def test_fifty_people_at_once_see_only_their_own(spotter):
    async def visit(n):
        chat = await spotter.join(name=f"Person {n}")
        async with chat.client("legacy" if n % 2 else "auto") as client:
            await client.call_tool("log_workout", {"sport": "yoga", "name": f"Person {n}"})
            athlete, listed = [answer_of(await client.call_tool(tool, {})) for tool in ("get_athlete", "list_workouts")]
        return [athlete["name"], *(each["name"] for each in listed["workouts"])]

    assert await asyncio.gather(*map(visit, range(50))) == [[f"Person {n}"] * 2 for n in range(50)]
