import math
from datetime import date

import pytest

from app.errors import Blocked, SignInRefused, Unavailable
from app.providers.fitbod.api import profile
from app.training.profile import Basics
from tests.standins.fitbod import WORKOUTS


async def test_a_password_gives_a_proved_account_with_its_basics_and_is_not_kept(fitbod, standin):
    ben = standin.add_account(
        "ben@example.com", " pass word ", metric=False, first_name="Ben", last_name=None,
        timezone="Australia/Brisbane", dob="1990-04-05", gender="Male", height=180,
    )  # fmt: skip
    ben.streaks["start_of_week"] = "sun"
    account = await fitbod.sign_in(" ben@example.com ", " pass word ")
    assert (account.id, account.name) == (ben.id, "Ben")
    assert account.basics == Basics(
        name="Ben", timezone="Australia/Brisbane", units="imperial", first_weekday=6,
        birth_date=date(1990, 4, 5), sex="male", height_cm=180,
    )  # fmt: skip
    assert account.secrets.keys() == {"refresh_token", "nautilus", "metros"}
    assert account.secrets["refresh_token"] == ben.refresh_token
    assert [call.account for call in standin.calls(WORKOUTS)] == [ben]


@pytest.mark.parametrize(
    "paste", ["{}", "  {}\n", '"{}"', "Bearer {}", "'bearer {}',", 'Bearer "{}"', "Authorization: Bearer {}", "“{}”"]
)
async def test_a_pasted_token_may_bring_its_wrapping(fitbod, ana, paste):
    folded = ana.refresh_token[:40] + "\r\n" + ana.refresh_token[40:]
    account = await fitbod.sign_in_with_token(paste.format(folded))
    assert (account.id, account.secrets["refresh_token"]) == (ana.id, ana.refresh_token)


@pytest.mark.parametrize("paste", ["", "Bearer ", "what is a token?", "é" * 9, "a" * 9000])
async def test_what_cannot_be_a_token_is_refused_unsent(fitbod, standin, paste):
    with pytest.raises(SignInRefused, match="not a Fitbod refresh token"):
        await fitbod.sign_in_with_token(paste)
    assert standin.requests == []


async def test_a_revoked_token_is_refused_without_being_quoted(fitbod, ana):
    ana.revoke()
    with pytest.raises(SignInRefused, match="did not accept that refresh token") as refusal:
        await fitbod.sign_in_with_token(ana.refresh_token)
    assert ana.refresh_token not in str(refusal.value)


async def test_a_wrong_password_is_refused_after_one_try(fitbod, standin, ana):
    with pytest.raises(SignInRefused, match="did not accept that email address and password"):
        await fitbod.sign_in(ana.email, "wrong")
    assert len(standin.requests) == 1


@pytest.mark.parametrize(("status", "words"), [(429, "limiting"), (500, "HTTP 500"), (201, "does not understand")])
async def test_trouble_at_fitbod_is_not_blamed_on_the_password(fitbod, standin, ana, status, words):
    standin.fail("/users/login", status)
    with pytest.raises(Unavailable, match=words):
        await fitbod.sign_in(ana.email, ana.password)


async def test_a_lasting_block_is_named_and_points_to_the_csv_import(fitbod, standin, ana):
    standin.blocks = math.inf
    with pytest.raises(Blocked, match=r"a block, not a bad password.*CSV.*/import"):
        await fitbod.sign_in(ana.email, ana.password)
    assert [call.headers for call in standin.requests] == [standin.requests[0].headers] * 4


async def test_an_account_whose_workouts_cannot_be_read_is_not_connected(fitbod, standin, ana):
    standin.fail(WORKOUTS, 200, {"message": "maintenance"})
    with pytest.raises(Unavailable):
        await fitbod.sign_in(ana.email, ana.password)


async def test_a_missing_profile_costs_only_its_own_fields(fitbod, standin, ana):
    standin.fail("/api/v2/user_profiles", 404)
    standin.fail("/api/v2/app_configs", 200, {"data": []})
    account = await fitbod.sign_in(ana.email, ana.password)
    assert (account.id, account.basics) == (ana.id, Basics(timezone="Europe/Lisbon", first_weekday=0))


async def test_a_profile_that_never_answers_does_not_hold_up_the_sign_in(fitbod, standin, ana, monkeypatch):
    monkeypatch.setattr(profile, "_TIMEOUT_SECONDS", 0)
    hold = standin.hold("/api/v2/user_profiles")
    account = await fitbod.sign_in(ana.email, ana.password)
    hold.release()
    assert (account.id, account.name) == (ana.id, None)


async def test_profile_values_of_unknown_meaning_stay_unknown(fitbod, standin):
    odd = standin.add_account(metric=None, timezone="../Lisbon", dob="0001-01-01", gender=1, height=71)
    account = await fitbod.sign_in_with_token(odd.refresh_token)
    assert account.basics == Basics(name="Ana Reis", first_weekday=0)
