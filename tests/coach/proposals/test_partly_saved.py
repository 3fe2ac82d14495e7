import pytest

from app.records import proposals


@pytest.fixture
async def injury(chat, monkeypatch):
    """Of a person who has as many proposals waiting as there may be."""
    monkeypatch.setattr(proposals, "MAX_PENDING", 1)
    await chat.call("propose_change", tool="update_athlete", arguments={"name": "Ana"}, reason="Her name.")
    return await chat.call("save_injury", region="knee", side="left", severity="severe")


@pytest.mark.parametrize("proposed", [False, True])
async def test_what_was_saved_is_reported_when_the_rest_cannot_wait(chat, injury, proposed):
    change = {"id": injury["id"], "severity": "mild", "notes": "Better on stairs."}
    if proposed:
        answer = await chat.call("propose_change", tool="save_injury", arguments=change, reason="It is better.")
    else:
        answer = await chat.call("save_injury", **change)
    saved = answer["already_saved"]["injury"]
    assert (answer["status"], saved["severity"], "Better on stairs." in str(saved)) == ("partial", "severe", True)
    assert "waiting already" in answer["note"]


async def test_it_is_an_error_when_nothing_was_saved(chat, injury):
    assert "waiting already" in await chat.error("save_injury", id=injury["id"], severity="mild")
