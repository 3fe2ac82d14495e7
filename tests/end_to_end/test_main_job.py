"""From an invitation to one history in a chat, against the real command."""

from tests.end_to_end.server import call
from tests.harness import ERAS
from tests.providers.files.exports import HEVY
from tests.standins.fitbod import did, lift, workout
from tests.standins.garmin import run, strength

NAME = "Philippa Quennell"


async def histories(link):
    return [await call(link, "list_workouts", era, start_date="2026-03-01", end_date="2026-03-31") for era in ERAS]


async def test_a_friend_pairs_and_reads_one_history_across_a_restart_and_nothing_is_left_in_the_clear(server):
    lifter = server.fitbod.add_account("philippa@example.com", "fitbod-secret-phrase")
    lifter.add(workout("2026-03-10T18:00:00Z", lift("Back Squat", did(100, 5), did(100, 5))))
    runner = server.garmin.add_account("philippa@example.org", "garmin-secret-phrase", code="271828", name=NAME)
    runner.add(run("2026-03-09 06:30", km=8), strength("2026-03-10 18:02", minutes=56, averageHR=121))
    invitation = await server.command("invite", "a friend")

    async with server.visitor() as friend:
        await friend.pair(invitation, name=NAME, timezone="Europe/Lisbon", units="metric")
        fitbod = await friend.fill("/connect/fitbod", email=lifter.email, password=lifter.password)
        await friend.fill("/connect/garmin", email=runner.email, password=runner.password)
        garmin = await friend.send("/connect/garmin", code=runner.code)
        imported = await friend.upload(HEVY)
        before = await histories(friend.link)
        while_serving = server.on_disk()

        await server.restart()
        server.garmin.expire_access_tokens()
        synced = await call(friend.link, "sync_sources")
        after = await histories(friend.link)
        account = await friend.open("/account")
        cookie = friend.http.cookies["spotter"]
    await server.stop()

    assert (fitbod["h1"], garmin["h1"]) == ("Connected to Fitbod", "Connected to Garmin")
    assert "2 new workouts" in imported.text
    lifting, running = before[0]["workouts"]
    assert (lifting["sources"], lifting["tonnage"], lifting["avg_hr"]) == (["fitbod", "garmin"], 1000, 121)
    assert (running["sources"], running["distance"]) == (["garmin"], 8)
    assert before == after == [before[0]] * 2
    assert (synced["status"], account.path) == ("saved", "/account")

    keys = [friend.link.rpartition("/")[2], friend.account_key, cookie, invitation.partition("=")[2]]
    tokens = [*server.fitbod.tokens, *server.garmin.issued_tokens]
    private = [lifter.email, lifter.password, runner.email, runner.password, NAME, "Back Squat", "Row (Cable)"]
    left = while_serving + server.on_disk()
    assert b"SQLite format" in left
    assert server.log.read_text().count("Pair at") == 2
    assert len(tokens) > 4
    assert [each for each in keys + tokens + private if each.encode() in left] == []


async def test_the_host_helps_a_friend_who_lost_their_key(server):
    async with server.visitor() as old, server.visitor() as new:
        await old.pair(await server.command("invite", "a friend"), name=NAME)
        code = await server.command("recover", "a friend")

        page = await new.fill("/recover", link=old.link, code=code)

        assert page["account-key"] != old.account_key
        assert NAME in (await new.open("/account")).text
    assert code.encode() not in server.on_disk()
