import asyncio

import pytest

from app.engine.access import Access
from app.errors import Blocked, ReconnectNeeded, Unavailable
from tests.tokens import MemoryTokens

PROFILE = "/userprofile-service/socialProfile"


@pytest.fixture
def client(garmin, access):
    return garmin._client(access)


async def test_a_rotated_token_serves_after_a_restart(client, start, standin, access):
    standin.expire_access_tokens()
    await client.get(PROFILE)
    saved = Access(account_id=access.account_id, tokens=MemoryTokens(dict(access.tokens.secrets)))
    standin.expire_access_tokens()
    assert (await start()._client(saved).get(PROFILE))["profileId"] == 5001
    assert standin.refreshes == 2
    assert [call for call in standin.requests if call.service == "sso"] == []


async def test_a_token_is_renewed_shortly_before_it_expires(client, standin, clock):
    clock.advance(hours=23, minutes=40)
    await client.get(PROFILE)
    assert standin.refreshes == 0
    clock.advance(minutes=10)
    await client.get(PROFILE)
    assert standin.refreshes == 1
    assert {call.status for call in standin.requests} == {200}


async def test_many_401s_at_once_share_one_refresh(client, standin):
    standin.expire_access_tokens()
    await asyncio.gather(*(client.get(PROFILE) for _ in range(10)))
    assert standin.refreshes == 1


async def test_a_lasting_401_is_refreshed_only_once(client, standin):
    standin.fail(PROFILE, 401)
    with pytest.raises(Unavailable):
        await client.get(PROFILE)
    assert (standin.refreshes, len(standin.calls(PROFILE))) == (1, 2)


@pytest.mark.parametrize(
    ("status", "error"),
    [(400, ReconnectNeeded), (401, ReconnectNeeded), *[(status, Unavailable) for status in (200, 403, 429, 503)]],
)
async def test_only_400_or_401_from_the_token_host_ends_a_connection(client, standin, access, status, error):
    stored = dict(access.tokens.secrets)
    standin.expire_access_tokens()
    standin.fail("/oauth/token", status, {"error_description": stored["di_refresh_token"]})
    with pytest.raises(error) as raised:
        await client.get(PROFILE)
    assert raised.value.__context__ is None
    assert stored["di_refresh_token"] not in str(raised.value)
    assert access.tokens.secrets == stored


async def test_204_is_no_data(client, standin):
    standin.fail(PROFILE, 204)
    assert await client.get(PROFILE) is None


async def test_403_is_a_block_and_spends_no_token(client, standin):
    standin.fail(PROFILE, 403, "<html>")
    with pytest.raises(Blocked):
        await client.get(PROFILE)
    assert len(standin.requests) == 1


@pytest.mark.parametrize(("retry_after", "minutes"), [("", 2), ("600", 10), ("9" * 400, 60), ("soon", 2)], ids=range(4))
async def test_429_pauses_that_account_alone(garmin, client, standin, connect, clock, retry_after, minutes):
    ben = await connect(standin.add_account("ben@example.org"))
    standin.fail(PROFILE, 429, headers={"retry-after": retry_after}, times=1)
    for _ in range(2):
        with pytest.raises(Unavailable, match=f"in {minutes} min"):
            await client.get(PROFILE)
    assert len(standin.requests) == 1
    assert await garmin._client(ben).get(PROFILE)
    clock.advance(minutes=minutes)
    assert await client.get(PROFILE)


async def test_a_server_error_is_retried_on_get_only(client, standin):
    standin.fail(PROFILE, 502, times=2)
    assert await client.get(PROFILE)
    standin.fail(PROFILE, 502)
    with pytest.raises(Unavailable, match="502"):
        await client.get(PROFILE)
    assert (await client.send("POST", PROFILE, json={})).status == 502
    assert (len(standin.calls(method="GET")), len(standin.calls(method="POST"))) == (6, 1)


async def test_each_account_has_four_calls_at_once_with_its_own_token(garmin, standin, access, connect):
    ben = await connect(standin.add_account("ben@example.org"))
    hold = standin.hold(PROFILE)
    calls = asyncio.gather(*(garmin._client(each).get(PROFILE) for each in [access] * 9 + [ben] * 9))
    await hold.reached(8)
    assert sorted(call.account for call in standin.requests) == ["ana@example.org"] * 4 + ["ben@example.org"] * 4
    hold.release()
    assert [profile["profileId"] for profile in await calls] == [5001] * 9 + [5002] * 9
