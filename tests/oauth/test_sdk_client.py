import logging
from functools import partial

import httpx2
import pytest

from app.vault import backups
from tests.harness import ERAS, answer_of, mcp_client
from tests.oauth.sdk import browser_auth, whole_life


@pytest.mark.parametrize(
    ("era", "method"), [("legacy", "none"), ("auto", "client_secret_post"), ("auto", "client_secret_basic")]
)
async def test_it_signs_in_refreshes_and_is_revoked_and_no_token_is_left_behind(
    spotter, ana, tmp_path, caplog, era, method
):
    caplog.set_level(logging.DEBUG, "app")
    new_http = partial(httpx2.AsyncClient, transport=httpx2.ASGITransport(spotter.app), base_url=spotter.http.base_url)
    registration = {"token_endpoint_auth_method": method}

    secrets = await whole_life(spotter.services.public_url, new_http, ana, era, registration_params=registration)

    await backups.back_up(spotter.services.vault.database, tmp_path / "backup.db")
    left = b"".join(path.read_bytes() for path in tmp_path.iterdir()) + caplog.text.encode()
    assert (len(set(secrets)), [each for each in secrets if each.encode() in left]) == (8, [])


@pytest.mark.parametrize("era", ERAS)
async def test_with_a_link_it_looks_for_no_sign_in(spotter, ana, era):
    auth = browser_auth(lambda: pytest.fail("it began OAuth"), ana, [])
    async with (
        httpx2.AsyncClient(transport=httpx2.ASGITransport(spotter.app), auth=auth) as http,
        mcp_client(ana.link, http, era) as chat,
    ):
        assert answer_of(await chat.call_tool("get_athlete", {}))["name"] == "Ana"
