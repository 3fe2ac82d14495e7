import asyncio

import pytest

from app.errors import SignInRefused, Unavailable
from app.providers.garmin.api.cooldowns import Cooldowns
from app.providers.garmin.api.signin import THREADS
from tests.providers.garmin.api.test_signin import sign_in


async def test_a_throttled_sign_in_says_so_and_is_not_retried(garmin, standin, ana, clock):
    standin.limit_sign_ins = True
    with pytest.raises(Unavailable, match=r"Garmin is limiting sign-ins.*later, in 5 minutes.*paste") as error:
        await sign_in(garmin, ana)
    assert "password" not in str(error.value)
    assert len(standin.calls(method="POST")) == 4

    standin.limit_sign_ins = False
    standin.requests.clear()
    clock.advance(minutes=4)
    with pytest.raises(Unavailable, match=r"in 1 minute\."):
        await garmin.sign_in(f" {ana.email.upper()}", ana.password, "garmin.com")
    assert standin.requests == []
    clock.advance(minutes=1)
    assert (await sign_in(garmin, ana)).id == "garmin.com:5001"


@pytest.mark.parametrize("status", [403, 427])
async def test_a_block_counts_as_throttling(garmin, standin, ana, status):
    standin.fail("/", status, "<html>")
    with pytest.raises(Unavailable, match="limiting sign-ins"):
        await sign_in(garmin, ana)


async def test_a_mistyped_password_can_be_corrected_at_once_three_times(garmin, ana):
    async def mistype(times):
        for _ in range(times):
            with pytest.raises(SignInRefused):
                await garmin.sign_in(ana.email, "wrong", "garmin.com")

    await mistype(3)
    await sign_in(garmin, ana)
    await mistype(4)
    with pytest.raises(Unavailable, match=r"Several sign-ins.*in 5 minutes"):
        await sign_in(garmin, ana)


async def test_three_throttled_accounts_stop_all_passwords_but_not_pasted_tokens(garmin, standin, ana):
    standin.limited_emails = {f"{name}@example.org" for name in "xyz"}
    for email in standin.limited_emails:
        with pytest.raises(Unavailable):
            await garmin.sign_in(email, "secret", "garmin.com")
    with pytest.raises(Unavailable, match=r"from this server.*in 30 minutes"):
        await sign_in(garmin, ana)
    assert (await garmin.sign_in_with_tokens(standin.tokens_for(ana), "garmin.com")).id == "garmin.com:5001"


def test_one_account_waits_ever_longer_and_holds_up_nobody_else(clock):
    cooldowns = Cooldowns(clock)
    for minutes in (5, 15, 60, 240, 240):
        assert f"in {minutes} minutes" in str(cooldowns.limited("ana"))
        cooldowns.check("ben")
        clock.advance(minutes=minutes)
        cooldowns.check("ana")


def test_the_breaker_rises_to_two_hours_and_a_success_resets_it(clock):
    cooldowns = Cooldowns(clock)
    for turn, minutes in enumerate((30, 60, 120, 120, 30)):
        if turn == 4:
            cooldowns.succeeded("ben")
        for name in "xyz":
            cooldowns.check("ben")
            cooldowns.limited(f"{name}{turn}")
        with pytest.raises(Unavailable, match=f"in {minutes} minutes"):
            cooldowns.check("ben")
        clock.advance(minutes=minutes)


async def test_an_abandoned_sign_in_keeps_its_slot_until_its_thread_ends(garmin, standin, ana):
    hold = standin.hold("/mobile/api/login")
    before = asyncio.all_tasks()
    abandoned = asyncio.create_task(sign_in(garmin, ana))
    await asyncio.sleep(0)
    [attempt] = asyncio.all_tasks() - before - {abandoned}
    await hold.reached()
    abandoned.cancel()
    await asyncio.wait([abandoned])
    with pytest.raises(Unavailable, match="still under way"):
        await sign_in(garmin, ana)
    hold.release()
    await attempt
    assert (await sign_in(garmin, ana)).id == "garmin.com:5001"


async def test_slow_sign_ins_do_not_starve_a_refresh(garmin, standin, ana):
    hold = standin.hold("/mobile/api/login")
    members = [standin.add_account(f"{n}@example.org") for n in range(THREADS + 2)]
    slow = asyncio.gather(*(sign_in(garmin, member) for member in members))
    await hold.reached(THREADS)
    await garmin.sign_in_with_tokens(standin.tokens_for(ana), "garmin.com")
    assert hold.waiting == THREADS
    hold.release()
    assert [account.id for account in await slow] == [f"garmin.com:{member.profile_id}" for member in members]
