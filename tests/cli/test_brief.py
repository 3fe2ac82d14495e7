import pytest

from tests.coach.followup.athlete import day, plan, planned
from tests.harness import Chat
from tests.loopback import address_of, listening_socket
from tests.standins.garmin.activities import run


@pytest.fixture
async def runner(world, clock):
    """On the morning after a planned run, with fresh sources."""
    member = world.garmin.add_account()
    chat = await world.join(garmin=member)
    await plan(chat, planned(0), planned(1, "cycling", 25), planned(2, "rest"))
    clock.advance(hours=19)
    await chat.call("get_coaching_snapshot")
    await world.settle()
    return chat, member


async def test_a_read_only_link_syncs_audits_and_prints(world, command, runner):
    chat, member = runner
    member.add(run(f"{day(0)}T17:00:00"))
    key = await world.spotter.services.vault.issue((await chat.person()).store, "read_link")
    assert "read-only" in await Chat(world.spotter, key).error("sync_sources")
    result = await command("brief", key)
    assert (result.exit_code, result.stderr) == (0, "")
    assert result.stdout.splitlines() == [
        f"Thursday {day(1)}, 07:00 (UTC)",
        "Yesterday: running 30 min 5 km.",
        "Today: easy cycling 25 min.",
        "",
        f"Audit of {day(0)}",
        "Planned running: done.",
    ]


async def test_a_verified_miss_is_reported_and_is_no_failure(command, runner):
    result = await command("brief", runner[0].key)
    assert result.exit_code == 0
    assert result.stdout.endswith("Planned running: missed.\nTo talk about: The planned running is not recorded.\n")


async def test_a_source_that_is_down_exits_1_with_the_brief(world, command, runner):
    world.garmin.fail("activitylist")
    result = await command("brief", runner[0].key)
    assert result.exit_code == 1
    assert all(words in result.stdout for words in ("Today: easy cycling", "(not verified)"))
    assert result.stderr.startswith("Could not verify: Garmin")
    assert runner[0].key not in result.output


async def test_a_link_that_does_not_work_exits_1_and_is_not_printed(command):
    key = "k" * 43
    with listening_socket() as closed:
        away = address_of(closed)
    for result, says in [
        (await command("brief", key), "This link is unknown"),
        (await command("brief", link=f"{away}/mcp/{key}"), "did not answer"),
        (await command("brief", link=key), "Set SPOTTER_LINK"),
        (await command("brief"), "Set SPOTTER_LINK"),
    ]:
        assert (result.exit_code, says in result.stderr, key in result.output) == (1, True, False)
