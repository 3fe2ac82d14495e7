import math

import pytest

from tests.web.test_connecting import sign_in, state

TO_THE_IMPORT = '<a href="/import">import Fitbod\u2019s CSV export</a>'


async def test_fitbods_form_warns_of_its_firewall_and_names_the_cookie(athlete):
    page = await athlete.open("/connect/fitbod")
    assert page.html.index("firewall will probably refuse") < page.html.index('name="password"')
    assert "pegasus-refresh-token" in page.text
    assert "developer tools" in page.text


async def test_a_block_by_fitbod_blames_no_credential_and_leads_to_the_import(world, athlete):
    world.fitbod.blocks = math.inf
    page = await sign_in(athlete, "fitbod", world.fitbod.add_account())
    assert "Fitbod refused this server" in page.alert
    assert "not a bad password or token" in page.alert
    assert TO_THE_IMPORT in page.html
    assert "will probably refuse" not in page.text


@pytest.mark.parametrize(
    "copied",
    [
        "{}",
        "pegasus-refresh-token={}",
        "Cookie: theme=dark; pegasus-refresh-token={}; other=a.b.c",
        '{{"pegasus-refresh-token": "{}"}}',
        "pegasus-refresh-token\t{}\tapp.fitbod.me\t/",
    ],
)
async def test_fitbods_cookie_may_be_pasted_with_its_name(world, athlete, copied):
    token = world.fitbod.add_account().refresh_token
    assert "Connected to Fitbod" in (await athlete.fill("/connect/fitbod", refresh_token=copied.format(token))).text


@pytest.mark.parametrize("way", ["password", "code", "tokens"])
async def test_a_block_by_garmin_costs_one_sign_in_and_advises_no_other(world, athlete, way):
    ana = world.garmin.add_account(code="123456" if way == "code" else None)
    world.garmin.fail("socialProfile", 403, "<html>Forbidden</html>")
    if way == "tokens":
        page = await athlete.fill("/connect/garmin", tokens=world.garmin.tokens_for(ana))
    else:
        page = await sign_in(athlete, "garmin", ana)
    if way == "code":
        page = await athlete.send("/connect/garmin", code=ana.code)
    assert "blocks this server" in page.alert
    assert "paste" not in page.alert.lower()
    assert "garmin-login" not in page.alert
    assert " open>" not in page.html
    passwords = [*world.garmin.calls("/login", "POST"), *world.garmin.calls("/sso/signin", "POST")]
    assert (len(passwords), await state(athlete, "garmin")) == (int(way != "tokens"), "not_connected")
