"""A post that is sent twice gives the same page, and is done once."""

import asyncio
import re
from dataclasses import dataclass
from itertools import cycle

import httpx2
import pytest
from sqlalchemy import select

from app.vault import recovery
from app.vault.browsers import KEPT_FOR
from app.vault.sealing import digest
from app.vault.tables import credentials, grants, people
from app.web import oauth
from tests.harness import PUBLIC_URL, running
from tests.oauth.client import OAuthClient
from tests.providers.files.exports import FITBOD, HEVY
from tests.standins.opengym.profile import document
from tests.web.client import Page, Visitor, visiting
from tests.web.providers import with_every_provider
from tests.web.test_account import SQUATS, act, count
from tests.web.test_approvals import resolving
from tests.web.test_guards import PAGES


def seen(response):
    """All of the page but its tokens, or the address at which a chat is answered."""
    text = re.sub(r'name="csrf" value="[^"]*"', "", response.text)
    return response.status_code, str(response.url), response.headers.get("location"), text


@dataclass
class Twice:
    """Sends a form twice at one moment, and then once more."""

    visitor: Visitor
    world: object
    sent: frozenset[str] = frozenset()

    async def __call__(self, action, /, on=None, files=None, **fields):
        page = await self.visitor.open(on) if on else self.visitor.page
        data = page.hidden(action)[0] | fields
        both = await asyncio.gather(*(self._post(action, data, files) for _ in range(2)))
        stored = await self._stored()
        again = await self._post(action, data, files)

        assert seen(both[0]) == seen(both[1]) == seen(again), action
        assert await self._stored() == stored, action
        self.sent |= {action}
        self.visitor.page = Page(again)
        assert self.visitor.page.alert is None, action
        return self.visitor.page

    async def _post(self, action, data, files):
        response = await self.visitor.http.post(action, data=data, files=files)
        if response.headers.get("location", "").startswith("/"):
            await self.world.settle()
            return await self.visitor.http.get(response.headers["location"])
        return response

    async def _stored(self):
        database = self.world.spotter.services.vault.database
        return [await database.rows(select(each)) for each in (people, credentials.c.digest, grants.c.id)]


async def test_every_form(tmp_path, clock, monkeypatch):
    settings = {"data_dir": tmp_path, "oauth": "on", "pairing_rate": "100/minute"}
    async with with_every_provider(clock, monkeypatch, **settings) as world, visiting(world.spotter) as ana:
        twice = Twice(ana, world)
        for chapter in (pair, connect_apps, import_files, answer_the_chat, let_a_chat_in, manage_keys, leave):
            await chapter(twice, ana, world)

    assert twice.sent == {page.path for page in [*PAGES, *oauth.PAGES] if page.post}


async def pair(twice, ana, world):
    welcome = await twice("/connect", on="/connect", name="Ana")
    ana.link, ana.account_key = welcome["link"], welcome["account-key"]
    assert await world.spotter.services.vault.count_people() == 1
    await twice("/connect/apps")
    await twice("/account/settings/save", on="/account", timezone="Asia/Tokyo")


async def connect_apps(twice, ana, world):
    lifter, runner = world.fitbod.add_account(), world.garmin.add_account(code="123456")
    world.opengym.seed(document())
    await twice("/connect/fitbod", on="/connect/fitbod", email=lifter.email, password=lifter.password)
    await twice("/connect/fitbod/writes", on="/connect/fitbod")
    await twice("/connect/garmin", on="/connect/garmin", email=runner.email, password=runner.password)
    await twice("/connect/garmin", code="123456")
    await twice("/connect/opengym", on="/connect/opengym", code=world.opengym.code())
    await twice("/connect/intervals", on="/connect/intervals", api_key=world.intervals.add_account().key)
    await twice("/account/apps/disconnect", on="/account", history="drop")


async def import_files(twice, ana, _):
    await twice("/import", on="/import", files={"file": ("export.csv", HEVY)})
    await twice("/account/files/remove", on="/account")


async def answer_the_chat(twice, ana, _):
    await twice("/approvals", on=(await resolving(ana.chat))["approval_url"])
    await ana.chat.call("log_workout", exercises=SQUATS, to="spotter")
    await twice("/account/changes", on="/account")
    await twice("/account/changes/clear", on="/account")


async def let_a_chat_in(twice, ana, world):
    client = await OAuthClient(world.spotter.http).register()
    allowed = await twice("/oauth/authorize", on=client.address(), decision="allow")
    code = httpx2.URL(allowed.response.headers["location"]).params["code"]
    assert (await client.exchange(code)).status_code == 200
    assert len((await ana.open("/account")).hidden("/account/grants/revoke")) == 1
    await twice("/account/grants/revoke")


async def manage_keys(twice, ana, world):
    vault, store = world.spotter.services.vault, (await ana.chat.person()).store
    added = (await twice("/account/links/add", on="/account", name="Physio"))["link"]
    await twice("/account/new")
    assert len(ana.page.hidden("/account/links/revoke")) == 2
    await twice("/account/links/revoke", id=digest(added.rpartition("/")[2]))
    ana.link = (await twice("/account/links/replace"))["link"]
    await vault.issue(store, "browser")
    await twice("/account/keys/signout", on="/account")
    await twice("/account/keys/renew", account_key=ana.account_key)
    await twice("/account")
    await twice("/signout")
    code = await recovery.issue_code(vault, store.person_id)
    ana.account_key = (await twice("/recover", on="/recover", link=ana.link, code=code))["account-key"]
    await twice("/signin", on="/signin", account_key=ana.account_key)
    assert len(await vault.credentials_of(store, ["browser"])) == 1


async def leave(twice, ana, _):
    assert "is deleted" in (await twice("/account/data/delete", on="/account", account_key=ana.account_key)).text


async def script(visitor, page, action, /, **fields):
    """What posts this form as a script does, with no hidden field but the token."""
    data = {"csrf": (await visitor.open(page)).hidden(action)[0]["csrf"]} | fields

    async def post(**changes):
        return Page(await visitor.http.post(action, data=data | changes, follow_redirects=True))

    return post


async def test_a_script_gets_one_link_from_one_page_and_two_from_two(ana):
    first, second = [await script(ana, "/account", "/account/links/add", name="Cron") for _ in range(2)]

    links = [(await each)["link"] for each in (first(), second(), first(name="Other"), first(), second())]

    assert (len(set(links)), links[3:]) == (3, links[:2])


async def test_a_page_that_sends_one_thing_another_and_the_first_again_ends_with_the_first(ana):
    save = await script(ana, "/account", "/account/settings/save")
    for units in ("imperial", "metric", "imperial"):
        await save(units=units)

    assert (await ana.chat.call("get_athlete"))["unit_system"] == "imperial"


async def test_a_late_repeat_does_not_undo_what_a_later_page_did(ana):
    save = await script(ana, "/account", "/account/settings/save", units="imperial")
    await save()
    await act(ana, "settings/save", units="metric")
    await save()

    assert (await ana.chat.call("get_athlete"))["unit_system"] == "metric"


async def test_another_file_from_the_same_page_is_no_repeat(ana):
    token = (await ana.open("/import")).hidden("/import")[0]
    for export in (HEVY, FITBOD):
        await ana.http.post("/import", data=token, files={"file": ("export.csv", export)})

    assert await count(ana.chat) == 4


async def test_a_file_that_was_removed_is_imported_again_from_the_same_page(ana):
    token = (await ana.open("/import")).hidden("/import")[0]

    async def upload():
        return (await ana.http.post("/import", data=token, files={"file": ("export.csv", HEVY)})).text

    assert await upload() == await upload()
    await act(ana, "files/remove")
    assert await count(ana.chat) == 0

    await upload()

    assert await count(ana.chat) == 2


async def test_a_link_that_was_revoked_is_made_again_from_the_same_page(ana):
    add = await script(ana, "/account", "/account/links/add", name="Cron")
    first = (await add())["link"]
    await act(ana, "links/revoke", id=digest(first.rpartition("/")[2]))

    second, repeated = (await add())["link"], (await add())["link"]

    assert first != second == repeated


async def test_an_app_that_was_disconnected_is_connected_again_from_the_same_page(world, athlete):
    lifter = world.fitbod.add_account()
    connect = await script(athlete, "/connect/fitbod", "/connect/fitbod", email=lifter.email, password=lifter.password)
    await connect()
    await act(athlete, "apps/disconnect", source="fitbod", history="keep")

    assert (await connect()).path == "/connect/fitbod/status"


async def test_an_upload_whose_browser_is_signed_out_meanwhile_is_refused(ana):
    token = (await ana.open("/import")).hidden("/import")[0]
    upload = ana.http.build_request("POST", "/import", data=token, files={"file": ("export.csv", HEVY)})

    async def slowly():
        await ana.http.post("/signout", data=token)
        yield upload.read()

    refused = Page(await ana.http.post("/import", content=slowly(), headers=upload.headers))

    assert (refused.status, "not signed in" in refused.alert, await count(ana.chat)) == (403, True, 0)


async def test_a_browser_that_never_got_the_first_answer_is_signed_in_by_the_second(stranger):
    pair = await script(stranger, "/connect", "/connect")
    first = await pair()
    stranger.http.cookies.delete("spotter")

    assert (await pair())["account-key"] == first["account-key"]


@pytest.mark.parametrize("ending", ["sign out", "wait"])
async def test_a_repeat_signs_nobody_in_after_a_sign_out_or_ten_minutes(stranger, clock, ending):
    pair = await script(stranger, "/connect", "/connect", invite="")
    first = await pair()
    if ending == "wait":
        clock.now += KEPT_FOR
    else:
        await stranger.open("/account")
        await stranger.send("/signout")

    assert first["account-key"] not in (await pair()).html


async def test_a_deletion_that_came_after_the_sign_in_ended_is_not_called_done(ana):
    delete = await script(ana, "/account", "/account/data/delete", account_key=ana.account_key)
    await ana.send("/signout")

    assert "nothing was changed" in (await delete()).alert


async def test_a_wrong_code_that_is_sent_again_costs_one_try(world, athlete):
    runner = world.garmin.add_account(code="123456")
    await athlete.fill("/connect/garmin", email=runner.email, password=runner.password)
    wrong = await script(athlete, "/connect/garmin", "/connect/garmin", code="000000")

    assert ["2 tries" in (await wrong()).text for _ in range(4)] == [True] * 4


async def test_a_post_that_failed_for_the_moment_is_tried_again(world, athlete):
    runner = world.garmin.add_account()
    connect = await script(athlete, "/connect/garmin", "/connect/garmin", email=runner.email, password=runner.password)
    world.garmin.fail("socialProfile")
    assert (await connect()).status == 424
    world.garmin.recover()

    assert "Connected to Garmin" in (await connect()).text


async def test_a_page_that_was_open_during_an_upgrade_is_taken_and_a_forged_token_is_not(ana):
    save = await script(ana, "/account", "/account/settings/save", units="imperial")
    token = ana.page.hidden("/signout")[0]["csrf"]

    assert (await save(csrf=digest(ana.http.cookies["spotter_form"])[:32])).status == 200
    assert [(await save(csrf=each)).status for each in (f"x{token}", token[:-1], ".")] == [403] * 3


async def test_two_replicas_give_one_answer(new_postgres, clock):
    url = new_postgres()
    async with running(clock, database_url=url) as one, running(clock, database_url=url) as other:
        replicas = cycle([one.app, other.app])

        async def in_turn(scope, receive, send):
            await next(replicas)(scope, receive, send)

        async with httpx2.AsyncClient(transport=httpx2.ASGITransport(in_turn), base_url=PUBLIC_URL) as http:
            ana = Visitor(http)
            for page, action in [("/connect", "/connect"), ("/account", "/account/links/add")]:
                post = await script(ana, page, action)
                pages = await asyncio.gather(*(post() for _ in range(4)))
                assert len({each["link"] for each in pages}) == 1
                ana.account_key = ana.account_key or pages[0]["account-key"]
            delete = await script(ana, "/account", "/account/data/delete", account_key=ana.account_key)
            assert len(ana.page.hidden("/account/links/revoke")) == 2
            assert ["is deleted" in each.text for each in await asyncio.gather(delete(), delete())] == [True] * 2

        assert await one.services.vault.count_people() == 0
