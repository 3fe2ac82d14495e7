import asyncio

import pytest

from app.errors import ReconnectNeeded, Unavailable
from app.providers.fitbod.api.hosts import DEFAULT_USER_AGENT, RequestRate
from tests.standins.fitbod import WORKOUTS, did, lift, workout


def paths(standin):
    return [call.path for call in standin.requests]


async def test_a_token_past_its_stated_expiry_is_replaced_before_use(copy, standin, clock):
    clock.advance(days=2)
    await copy.sync()
    await copy.sync()
    assert paths(standin) == ["/access_token", WORKOUTS, WORKOUTS]


async def test_callers_that_all_draw_a_401_share_one_new_token(copy, standin, ana):
    ana.expire_access_tokens()
    await asyncio.gather(*(copy.sync() for _ in range(5)))
    assert len(standin.calls("/access_token")) == 1
    assert [call.account for call in standin.calls(WORKOUTS)].count(ana) == 5


async def test_a_second_401_is_reported_and_not_chased(copy, standin):
    standin.fail(WORKOUTS, 401)
    with pytest.raises(Unavailable, match="HTTP 401"):
        await copy.sync()
    assert paths(standin) == [WORKOUTS, "/access_token", WORKOUTS]


async def test_a_revoked_refresh_token_asks_for_a_reconnection(copy, ana):
    ana.revoke()
    with pytest.raises(ReconnectNeeded, match="Fitbod"):
        await copy.sync()


@pytest.mark.parametrize(("status", "body"), [(500, {}), (403, "<html>"), (201, {}), (201, {"access_token": "a\nb"})])
async def test_a_failed_renewal_keeps_the_stored_tokens(copy, standin, ana, status, body):
    before = dict(copy.access.tokens.secrets)
    ana.expire_access_tokens()
    standin.fail("/access_token", status, body)
    with pytest.raises(Unavailable):
        await copy.sync()
    assert copy.access.tokens.secrets == before


async def test_a_passing_block_is_waited_out(copy, standin, ana):
    key = ana.add(workout("2026-03-02T17:00:00Z"))
    standin.blocks = 3
    await copy.sync()
    assert list(copy.recordings) == [key]


async def test_people_syncing_at_once_each_send_their_own_token_and_no_cookie(connect, standin):
    accounts = [standin.add_account(f"{number}@example.com") for number in range(4)]
    keys = [account.add(workout("2026-03-02T17:00:00Z", lift("Deadlift", did(90, 5)))) for account in accounts]
    copies = [await connect(account) for account in accounts]
    await asyncio.gather(*(copy.sync() for copy in copies))
    assert [list(copy.recordings) for copy in copies] == [[key] for key in keys]
    sent = {
        (call.headers["user-agent"], call.headers["accept"], call.headers.get("cookie")) for call in standin.requests
    }
    assert sent == {(DEFAULT_USER_AGENT, "application/vnd.api+json", None)}


async def test_an_account_that_has_spent_its_burst_waits_while_others_go_on(make_fitbod, connect, standin, ana):
    ben = standin.add_account("ben@example.com")
    hers, his = await connect(ana), await connect(ben)
    hers.fitbod = his.fitbod = make_fitbod(RequestRate(per_second=1e-6))
    for _ in range(10):
        await hers.sync()
    eleventh = asyncio.create_task(hers.sync())
    await his.sync()
    await his.sync()
    assert eleventh.cancel()
    assert [call.account for call in standin.requests] == [ana] * 10 + [ben] * 2
