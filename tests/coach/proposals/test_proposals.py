import asyncio

import pytest

from app.coach.proposals.proposing import pending_shown, propose_automatically
from app.errors import Unavailable
from app.records.proposals import Call
from app.vault.store import Store


async def propose(chat, **arguments):
    return await chat.call("propose_change", tool="update_athlete", arguments=arguments, reason="It fits better.")


async def goals(chat):
    return (await chat.call("get_athlete")).get("goals")


async def test_a_proposal_previews_and_changes_nothing_until_it_is_approved(chat):
    proposal = await propose(chat, goals="A half marathon")
    assert proposal["status"] == "needs_approval"
    assert proposal["preview"]["changed"] == {"goals": {"to": "A half marathon"}}
    assert await goals(chat) is None
    answer = await chat.call("answer_proposal", id=proposal["id"], answer="approve")
    assert (answer["status"], answer["state"], await goals(chat)) == ("saved", "approved", "A half marathon")


async def test_approval_applies_once_and_the_next_id_is_new(chat):
    first = await propose(chat, goals="One")
    answers = await asyncio.gather(*(chat.call("answer_proposal", id=first["id"], answer="approve") for _ in "ab"))
    assert sorted(each["status"] for each in answers) == ["repeated", "saved"]
    await chat.call("update_athlete", goals="Two")
    assert (await propose(chat, goals="One"))["id"] != first["id"]
    await chat.call("answer_proposal", id=first["id"], answer="approve")
    assert await goals(chat) == "Two"


async def test_the_same_change_proposed_twice_is_one_proposal(chat):
    assert (await propose(chat, goals="One"))["id"] == (await propose(chat, goals="One"))["id"]


async def test_expired_means_expired(chat, clock):
    proposal = await propose(chat, goals="One")
    clock.advance(days=7)
    assert "expired" in await chat.error("answer_proposal", id=proposal["id"], answer="approve")
    assert await goals(chat) is None


async def test_a_proposal_is_outdated_by_a_change_to_what_it_would_replace_and_by_no_other(chat):
    overtaken, untouched = await propose(chat, goals="One"), await propose(chat, notes="Early riser")
    await chat.call("update_athlete", goals="Two")
    assert "outdated" in await chat.error("answer_proposal", id=overtaken["id"], answer="approve")
    assert (await chat.call("answer_proposal", id=untouched["id"], answer="approve"))["state"] == "approved"
    assert await goals(chat) == "Two"
    assert await pending_shown(await chat.person()) == []


async def test_a_rejection_keeps_its_reason_and_is_final(chat):
    proposal = await propose(chat, goals="One")
    await chat.call("answer_proposal", id=proposal["id"], answer="reject", reason="Too soon")
    assert "rejected" in await chat.error("answer_proposal", id=proposal["id"], answer="approve")
    assert (await propose(chat, goals="One"))["rejected_before"] == "Too soon"


async def test_the_change_and_the_approval_are_one_commit(chat, monkeypatch):
    proposal, commits = await propose(chat, goals="One"), []

    async def fail(_, draft):
        commits.append({each.name for each in draft.changes})
        raise Unavailable("The disk is full.")

    with monkeypatch.context() as patch:
        patch.setattr(Store, "commit", fail)
        await chat.error("answer_proposal", id=proposal["id"], answer="approve")
    assert commits == [{"profile", "proposals"}]
    assert (await chat.call("answer_proposal", id=proposal["id"], answer="approve"))["status"] == "saved"


@pytest.mark.parametrize(
    ("tool", "arguments", "said"),
    [("answer_proposal", {}, "It can hold"), ("update_athlete", {"goal": "x"}, "unknown argument")],
)
async def test_a_call_that_cannot_be_held_is_refused(chat, tool, arguments, said):
    assert said in await chat.error("propose_change", tool=tool, arguments=arguments, reason="Why not")


async def test_an_automatic_proposal_lasts_two_weeks_and_does_not_return(chat, clock):
    person, call = await chat.person(), Call(tool="update_athlete", arguments={"goals": "Recover"})
    await propose_automatically(person, "debrief", call, title="Recover", reason="The race is run.")
    clock.advance(days=13)
    [proposal] = await pending_shown(person)
    await chat.call("answer_proposal", id=proposal["id"], answer="reject")
    await propose_automatically(person, "debrief", call, title="Recover", reason="The race is run.")
    assert await pending_shown(person) == []


async def test_nobody_can_answer_anothers_proposal(spotter, chat):
    proposal = await propose(chat, goals="One")
    other = await spotter.join()
    assert "No proposal" in await other.error("answer_proposal", id=proposal["id"], answer="approve")
