"""A new link or account key stays for its own browser, until it is saved or for ten minutes."""

import pytest
from sqlalchemy import select

from app.vault import backups
from app.vault.browsers import KEPT_FOR
from app.vault.database import Database
from app.vault.tables import form_receipts, unsaved_keys
from tests.web.client import visiting
from tests.web.test_account import act, code_for


async def pairing(ana):
    return ana.page, "account-key", "/connect/apps"


async def renewing(ana):
    return await act(ana, "keys/renew", account_key=ana.account_key), "account-key", "/account"


async def recovering(ana):
    return await ana.fill("/recover", link=ana.link, code=await code_for(ana)), "account-key", "/account"


async def adding(ana):
    return await act(ana, "links/add"), "link", "/account/new"


@pytest.mark.parametrize("making", [pairing, renewing, recovering, adding])
async def test_it_is_shown_untranslated_until_it_is_saved(ana, making):
    page, id, saved = await making(ana)

    assert (await ana.open(page.response.url))[id] == page[id]
    assert id in ana.page.untranslated
    await ana.send(saved)
    assert page[id] not in (await ana.open(page.response.url)).html
    assert "no longer shown" in ana.page.text


async def test_other_pages_lead_back_to_it_for_ten_minutes(ana, clock):
    address = ana.page.response.url
    clock.advance(minutes=9, seconds=59)
    assert f'href="{address.raw_path.decode()}"' in (await ana.open("/account")).html
    assert (await ana.open(address))["link"] == ana.link

    clock.advance(seconds=1)
    assert "See it again" not in (await ana.open("/account")).text
    assert ana.link not in (await ana.open(address)).html


async def test_saving_one_leaves_another(ana):
    welcome = ana.page.response.url
    await act(ana, "links/add")
    await ana.send("/account/new")

    assert (await ana.open(welcome))["account-key"] == ana.account_key


async def test_no_other_browser_sees_it_even_in_the_same_account(ana):
    async with visiting(ana.spotter) as other:
        assert (await other.open(ana.page.response.url)).path == "/signin"
        assert "no longer shown" in (await other.send("/signin", account_key=ana.account_key)).text


async def test_what_has_stopped_working_is_not_offered(ana):
    welcome = ana.page.response.url
    await act(ana, "links/revoke")

    page = await ana.open(welcome)

    assert (ana.link in page.html, page["account-key"]) == (False, ana.account_key)


async def test_it_is_stored_sealed_is_in_no_backup_and_is_swept(ana, tmp_path, clock):
    database = ana.spotter.services.vault.database
    stored = b"".join(each.read_bytes() for each in tmp_path.iterdir())
    assert not any(each.encode() in stored for each in (ana.account_key, ana.chat.key, *ana.http.cookies.values()))

    await backups.back_up(database, tmp_path / "backup.db")
    backup = Database.sqlite_read_only(tmp_path / "backup.db")
    for table in (form_receipts, unsaved_keys):
        assert (len(await database.rows(select(table))), await backup.rows(select(table))) == (1, [])
    await backup.aclose()

    clock.now += KEPT_FOR
    await act(ana, "settings/save")
    assert [len(await database.rows(select(each))) for each in (form_receipts, unsaved_keys)] == [1, 0]


@pytest.mark.parametrize(
    ("path", "fields"),
    [("/signin", {"account_key"}), ("/recover", {"link", "code"}), ("/connect/opengym", {"code"})],
)
async def test_fields_for_keys_and_codes_are_not_translated(athlete, path, fields):
    assert fields <= (await athlete.open(path)).untranslated
