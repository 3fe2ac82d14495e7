"""What holds for every page."""

import asyncio

import pytest

from app import main
from app.coach.account import joining
from app.providers.http import Http
from app.settings import Settings
from app.web import forms, site
from tests.harness import running
from tests.providers.files.exports import FITBOD
from tests.web.client import Page, visiting

FORM = {"content-type": "application/x-www-form-urlencoded"}
PAGES = site.pages(main.connectors(Settings(_env_file=None), main.system_clock, Http()))
PATHS = [page.path for page in PAGES if not {"{", "."} & set(page.path)]  # neither patterns nor downloads
POSTED = [page.path for page in PAGES if page.post and page.path in PATHS]


async def test_every_page_has_the_strict_headers_and_a_token_in_each_form(athlete):
    for path in PATHS:
        page = await athlete.open(path)
        headers = page.response.headers

        assert page.status == 200, path
        assert (headers["cache-control"], headers["referrer-policy"]) == ("no-store", "no-referrer")
        assert headers["content-security-policy"].startswith("default-src 'none'")
        assert "unsafe" not in headers["content-security-policy"]
        assert all(hidden["csrf"] for _, hidden in page.forms), path


async def test_only_the_ways_in_are_served_without_signing_in(stranger):
    reached = {
        (await stranger.open(path)).path
        for path in [*PATHS, "/account/export.json", "/account/sets.csv", "/account/workouts.csv"]
    }

    assert reached == {"/connect", "/connect/opengym", "/signin", "/recover"}


async def test_no_post_is_taken_without_this_browsers_token(athlete, world):
    async with visiting(world.spotter) as other:
        theirs = (await other.open("/connect")).hidden("/connect")[0]

    for path in POSTED:
        for data in ({}, {"csrf": ""}, {"csrf": "é"}, theirs):
            assert (await athlete.http.post(path, data=data)).status_code == 403, path


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"origin": "https://example.org"}, 403),
        ({"origin": "null", "sec-fetch-site": "cross-site"}, 403),
        ({"origin": "null", "sec-fetch-site": "same-site"}, 403),
        ({"origin": "null", "sec-fetch-site": "same-origin"}, 200),
        ({"origin": "http://127.0.0.1:8000"}, 200),
    ],
)
async def test_a_post_from_another_site_is_refused_even_with_the_token(stranger, headers, status):
    token = (await stranger.open("/connect")).hidden("/connect")[0]

    posted = await stranger.http.post("/connect", data=token, headers=headers, follow_redirects=True)

    assert posted.status_code == status


@pytest.mark.parametrize(
    "path",
    [
        "/.well-known/oauth-protected-resource",
        "/.well-known/oauth-protected-resource/mcp/key",
        "/.well-known/oauth-authorization-server",
        "/.well-known/openid-configuration",
        "/register",
        "/connect/strava",
        "/static/base.html",
    ],
)
async def test_any_other_address_is_a_plain_404(stranger, path):
    for method in ("GET", "POST"):
        response = await stranger.http.request(method, path)

        assert (response.status_code, response.text) == (404, "Not Found")


async def test_under_https_the_cookies_are_locked_to_the_host(tmp_path, clock):
    async with running(clock, data_dir=tmp_path, public_url="https://coach.example.org") as it, visiting(it) as visitor:
        form = await visitor.open("/connect")
        welcome = await visitor.send("/connect")

    for response in (form.response, welcome.response.history[0]):
        cookie = response.headers["set-cookie"]
        assert cookie.startswith("__Host-spotter")
        assert {"HttpOnly", "Secure", "SameSite=lax", "Path=/", "Max-Age=2592000"} <= set(cookie.split("; "))
    assert welcome["link"].startswith("https://coach.example.org/mcp/")
    assert "public https address" not in welcome.text


async def test_only_posts_that_pair_or_sign_in_count_towards_an_addresss_limit(tmp_path, clock):
    async with running(clock, data_dir=tmp_path, pairing_rate="3/hour") as spotter:
        async with visiting(spotter, "2001:db8::1") as ana:
            await ana.pair()
            assert [(await ana.upload(FITBOD)).status for _ in range(4)] == [200] * 4
            assert [(await ana.fill("/signin", account_key="x")).status for _ in range(3)] == [403, 403, 429]
        async with visiting(spotter, "2001:db8::2") as neighbour:
            limited = await neighbour.fill("/connect", name="Bo")
        async with visiting(spotter, "2001:db8:1::1") as elsewhere:
            assert (await elsewhere.fill("/connect")).status == 200

    assert (limited.status, limited.inputs["name"]) == (429, "Bo")
    assert int(limited.response.headers["retry-after"]) > 0


async def test_an_endless_form_is_refused_once_it_passes_the_limit(stranger):
    async def endless():
        while True:
            yield b"x" * 4096

    assert (await stranger.http.post("/connect", content=endless(), headers=FORM)).status_code == 413


async def test_a_form_that_stalls_is_given_up(stranger, monkeypatch):
    monkeypatch.setattr(forms, "STALLED_SECONDS", 0.01)

    async def stalling():
        yield b"name="
        await asyncio.Event().wait()

    assert (await stranger.http.post("/connect", content=stalling(), headers=FORM)).status_code == 408


@pytest.mark.parametrize(
    ("kind", "body", "status"),
    [
        ("application/json", b"{}", 415),
        ("multipart/form-data", b"x", 400),
        ("multipart/form-data; boundary=b", b"\xff\x00", 400),
        (FORM["content-type"], b"a=1&" * 100, 400),
        (FORM["content-type"], b"csrf=%ff%00\xff", 403),
    ],
)
async def test_a_body_that_is_no_form_gets_a_clear_refusal(stranger, kind, body, status):
    page = Page(await stranger.http.post("/connect", content=body, headers={"content-type": kind}))

    assert (page.status, bool(page.alert)) == (status, True)


async def test_a_fault_of_our_own_shows_a_reference_and_nothing_else(stranger, monkeypatch, caplog):
    async def crash(*_):
        raise RuntimeError("something private")

    monkeypatch.setattr(joining, "join", crash)

    page = await stranger.fill("/connect")

    assert (page.status, "private" in page.html) == (500, False)
    assert page.alert.rstrip(".").split()[-1] == caplog.records[-1].fields["reference"]
