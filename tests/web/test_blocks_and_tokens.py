import math

import pytest

from tests.harness import PUBLIC_URL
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


@pytest.mark.parametrize("fragment", ["socialProfile", "/"])
async def test_a_block_at_garmins_sign_in_leads_to_its_export(world, athlete, fragment):
    world.garmin.fail(fragment, 403, "<html>Forbidden</html>")
    page = await sign_in(athlete, "garmin", world.garmin.add_account())
    assert "order Garmin's export under Data Management" in page.alert
    assert 'FIT file, at <a href="/import">the import page</a>' in page.html
    assert "intervals" not in page.text.lower()


@pytest.mark.parametrize(
    ("source", "hours", "export"),
    [("garmin", 1, "Data Management"), ("garmin", 48, "Data Management"), ("fitbod", 1, "Export Workout Data")],
)
async def test_a_block_at_a_sync_leads_to_the_export(world, athlete, clock, source, hours, export):
    await sign_in(athlete, source, getattr(world, source).add_account())
    await world.settle()
    world.garmin.fail("/", 403, "<html>Forbidden</html>")
    world.fitbod.blocks = math.inf
    clock.advance(hours=hours)  # after two days the token's renewal is what is refused

    [notice] = (await athlete.chat.call("list_workouts"))["notices"]
    assert export in notice["message"]
    assert f"at {PUBLIC_URL}/import" in notice["message"]
    assert "intervals" not in notice["message"]
    assert '<a href="/import">the import page</a>' in (await athlete.open("/connect/apps")).html
