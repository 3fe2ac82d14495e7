import json
import logging
import traceback
from dataclasses import asdict

import pytest
from garminconnect.client import sso

from app.engine.access import CodeNeeded
from app.errors import Blocked, SignInRefused, Unavailable
from app.providers.garmin.api.hosts import DEFAULT_URL, Hosts
from app.providers.garmin.api.library import STRATEGIES, Library
from app.training.profile import Basics


def sign_in(garmin, member):
    return garmin.sign_in(member.email, member.password, member.domain)


async def test_a_password_gives_an_account_with_its_settings(garmin, standin):
    member = standin.add_account(zone="Australia/Brisbane", units="statute_us", first_day="sunday")
    account = await sign_in(garmin, member)
    assert (account.id, account.name) == ("garmin.com:5001", "Ana Example")
    assert account.basics == Basics(
        name="Ana Example", timezone="Australia/Brisbane", units="imperial", first_weekday=6
    )


@pytest.mark.parametrize("zone", [None, "Mars/Olympus", "../../etc/passwd", "Europe"])
async def test_settings_that_make_no_sense_are_unknown(garmin, standin, zone):
    member = standin.add_account(zone=zone, units="cubits", first_day=None)
    assert (await sign_in(garmin, member)).basics == Basics(name="Ana Example")


@pytest.mark.parametrize("status", [204, 401, 403, 429, 500])
async def test_a_failing_settings_read_does_not_fail_the_sign_in(garmin, standin, ana, status):
    standin.fail("/settings", status)
    assert (await sign_in(garmin, ana)).basics == Basics(name="Ana Example")


@pytest.mark.parametrize(("status", "body"), [(500, None), (403, "<html>"), (204, None), (200, {"profileId": None})])
async def test_no_account_comes_without_a_real_read(garmin, standin, ana, status, body):
    standin.fail("socialProfile", status, body)
    with pytest.raises(Unavailable):
        await sign_in(garmin, ana)


async def test_a_code_finishes_the_sign_in_after_a_restart_and_a_wrong_try(start, standin):
    member = standin.add_account(code="123456")
    needed = await sign_in(start(), member)
    stored = json.dumps(asdict(needed))
    assert needed.method == "email"
    assert member.password not in stored
    assert member.email not in stored

    restarted, needed = start(), CodeNeeded(**json.loads(stored))
    with pytest.raises(SignInRefused, match="that code"):
        await restarted.finish_sign_in(needed, "000000")
    assert (await restarted.finish_sign_in(needed, " 123 456 ")).id == "garmin.com:5001"


@pytest.mark.parametrize(("status", "words"), [(429, "limiting sign-ins"), (503, "could not be reached")])
async def test_trouble_at_the_code_step_is_not_blamed_on_the_code(garmin, standin, status, words):
    needed = await sign_in(garmin, standin.add_account(code="123456"))
    standin.fail("verifyCode", status, "<html>")
    with pytest.raises(Unavailable, match=words):
        await garmin.finish_sign_in(needed, "123456")


@pytest.mark.parametrize("strategy", ["mobile+cffi", "widget+cffi"])
async def test_each_flow_tells_a_wrong_password_from_a_right_one(start, ana, strategy):
    garmin = start(strategies=[strategy])
    with pytest.raises(SignInRefused, match="email and password"):
        await garmin.sign_in(ana.email, "wrong", "garmin.com")
    assert (await sign_in(garmin, ana)).id == "garmin.com:5001"


async def test_the_widget_serves_when_the_mobile_flow_is_blocked(garmin, standin, ana):
    standin.fail("/mobile/", 403, "<html>")
    assert (await sign_in(garmin, ana)).id == "garmin.com:5001"


@pytest.mark.parametrize(
    ("title", "words"),
    [("Set Password", "new password"), ("Account Locked", "locked"), ("Unable To Sign In", "children")],
)
async def test_an_account_that_garmin_holds_back_gets_the_reason(start, standin, ana, title, words):
    standin.fail("/sso/signin", 200, f"<title>{title}</title>", after=1)
    with pytest.raises(SignInRefused, match=words):
        await sign_in(start(strategies=["widget+cffi"]), ana)


async def test_a_failing_token_host_is_not_blamed_on_the_password(garmin, standin, ana):
    standin.token_host_down = True
    with pytest.raises(Unavailable):
        await sign_in(garmin, ana)
    assert standin.calls("/gcm/ios")[0].service == "mobile.integration"


async def test_a_web_cookie_without_tokens_is_no_sign_in(garmin, standin, ana):
    standin.token_host_down = True
    standin.fail("/gcm/ios", 200, headers={"set-cookie": "JWT_WEB=cookie; Path=/"})
    standin.fail("socialProfile", 200, {"profileId": 1})
    with pytest.raises(Unavailable, match="no lasting tokens"):
        await sign_in(garmin, ana)


async def test_china_is_a_separate_user_base(garmin, standin, ana):
    li = standin.add_account("li@example.org", domain="garmin.cn", profile_id=ana.profile_id)
    assert (await sign_in(garmin, li)).id == "garmin.cn:5001"
    assert {call.domain for call in standin.requests} == {"garmin.cn"}
    with pytest.raises(SignInRefused):
        await garmin.sign_in(li.email, li.password, "garmin.com")


async def test_the_address_need_not_name_the_domain(start, address, ana):
    assert (await sign_in(start(url=address + "/{service}/"), ana)).id == "garmin.com:5001"


async def test_exported_tokens_name_their_domain_and_work_once(garmin, standin):
    line = garmin.export_tokens(await sign_in(garmin, standin.add_account(domain="garmin.cn")))
    assert "\n" not in line
    wrapped = f" {line[:80]}\r\n{line[80:]}\n"
    assert (await garmin.sign_in_with_tokens(wrapped, "garmin.com")).id == "garmin.cn:5001"
    with pytest.raises(SignInRefused, match="work once"):
        await garmin.sign_in_with_tokens(line, "garmin.cn")


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        "[" * 100_000,
        '{"di_token": null, "di_refresh_token": null, "di_client_id": null}',
        '{"di_refresh_token": "\\ud800", "di_client_id": "c"}',
        '{"di_refresh_token": "r", "di_client_id": "c", "domain": "example.org"}',
    ],
    ids=range(6),
)
async def test_text_that_is_not_tokens_is_refused_unsent(garmin, standin, text):
    with pytest.raises(SignInRefused):
        await garmin.sign_in_with_tokens(text, "garmin.com")
    assert standin.requests == []


async def test_pasted_tokens_survive_an_outage_or_are_said_to_be_spent(garmin, standin, ana):
    text = standin.tokens_for(ana)
    standin.token_host_down = True
    with pytest.raises(Unavailable):
        await garmin.sign_in_with_tokens(text, "garmin.com")
    standin.token_host_down = False
    standin.fail("socialProfile", 403)
    with pytest.raises(Blocked, match="now spent"):
        await garmin.sign_in_with_tokens(text, "garmin.com")


async def test_no_secret_reaches_a_log_or_an_error(garmin, standin, ana, caplog):
    caplog.set_level(logging.DEBUG)
    line = garmin.export_tokens(await sign_in(garmin, ana))
    standin.revoke_tokens()
    with pytest.raises(SignInRefused) as spent:
        await garmin.sign_in_with_tokens(line, "garmin.com")
    with pytest.raises(SignInRefused) as wrong:
        await garmin.sign_in(ana.email, ana.password + "!", "garmin.com")

    assert wrong.value.__context__ is None
    assert spent.value.__context__.__context__ is None
    said = caplog.text + "".join(traceback.format_exception(spent.value) + traceback.format_exception(wrong.value))
    assert [secret for secret in [*standin.issued_tokens, ana.password, ana.email] if secret in said] == []


def test_a_stand_in_address_replaces_every_address_in_the_library():
    with Library(Hosts("http://127.0.0.1:1/{service}"), STRATEGIES)._client("garmin.com") as client:
        addresses = [each for each in vars(client).values() if isinstance(each, str) and "://" in each]
    assert len(addresses) == 7
    assert all(each.startswith("http://127.0.0.1:1/") for each in addresses)


@pytest.mark.parametrize(
    ("url", "seconds"),
    [
        ("http://127.0.0.1:1/{service}", 0),
        (DEFAULT_URL, 2),
        ("http://[::1]:1/{service}", 0),
        ("https://localhost.example.org/{service}", 2),
    ],
)
def test_the_library_sleeps_unless_the_address_is_loopback(monkeypatch, url, seconds):
    monkeypatch.setattr(sso.LoginMixin, "login", lambda *_, **__: ("needs_mfa", {"sleep": sso.MOBILE_DELAY_MIN_S}))
    assert Library(Hosts(url), STRATEGIES).sign_in("a", "b", "garmin.com") == (None, {"sleep": seconds})


@pytest.mark.parametrize("strategies", [[], ["mobile"]])
def test_unknown_strategies_are_refused_with_the_known_ones(strategies):
    with pytest.raises(ValueError, match=r"widget\+cffi"):
        Library(Hosts(DEFAULT_URL), strategies)
