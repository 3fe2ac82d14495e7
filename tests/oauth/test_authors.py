"""The log names the link or the grant that made each change."""

from app.coach.account.grants import grants_of
from tests.coach.undo.builders import undo
from tests.web.test_account import MARKUP, act, chat_at


async def test_a_change_keeps_the_name_of_its_link_or_grant_after_that_is_revoked(ana, client, tokens):
    second = chat_at(ana, (await act(ana, "links/add", name=MARKUP))["link"])
    [grant] = await grants_of(await ana.chat.person())
    await ana.chat.call("check_in", feeling="good")
    await client.call(tokens, "log_bodyweight", weight=80)
    await undo(second)
    await act(ana, "links/revoke")
    page = await act(ana, "grants/revoke")

    assert "feeling good 18 Mar 2026, 12:00, by the link “My first link”" in page["changes"]
    assert f"80 kg Undone 18 Mar 2026, 12:00, by the signed-in chat {grant.name}" in page["changes"]
    assert f"Undone by the link “{MARKUP}”" in page["changes"]
    assert MARKUP not in page.html
