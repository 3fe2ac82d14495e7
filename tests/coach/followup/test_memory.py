import pytest

from tests.coach.followup.athlete import day, snapshot

DECISION = {"kind": "decision", "text": "Long runs move to Sunday", "reason": "Saturday shifts"}


async def listed(chat, kind, **more):
    return (await chat.call("get_coach_memory", kind=kind, **more)).get(kind, [])


async def pending(chat):
    return (await snapshot(chat)).get("proposals", [])


async def test_a_decision_comes_up_for_review_and_reactivating_restarts_that(chat, clock):
    id = (await chat.call("remember", **DECISION))["id"]
    assert (await chat.call("remember", **DECISION))["status"] == "repeated"
    clock.advance(days=6)
    assert "decisions_due" not in await snapshot(chat)
    clock.advance(days=1)
    assert [(each["id"], each["status"]) for each in (await snapshot(chat))["decisions_due"]] == [(id, "needs_review")]
    assert (await chat.call("remember", id=id, status="active"))["decision"]["review_date"] == day(14)
    await chat.call("remember", id=id, status="done", outcome="It suits them")
    clock.advance(days=8)
    assert "decisions_due" not in await snapshot(chat)
    assert [(each["status"], each["outcome"]) for each in await listed(chat, "decisions")] == [
        ("completed", "It suits them")
    ]


@pytest.mark.parametrize(
    ("note", "says"),
    [
        ({"text": "x"}, "Give kind"),
        ({"kind": "anomaly", "text": "x"}, "the id of"),
        ({"kind": "decision", "text": "x"}, "reason"),
        ({"kind": "response", "text": "x"}, "outcome"),
        (DECISION | {"tolerated": True}, "no others"),
        (DECISION | {"status": "asked"}, "cancelled"),
        (DECISION | {"review_date": day(-1)}, "before today"),
        ({"id": "decision_1", "status": "completed"}, "No decision has this id"),
        ({"id": "response_1", "outcome": "x"}, "No response has this id"),
        ({"id": "injury_1", "text": "x"}, "get_coach_memory"),
    ],
)
async def test_a_bad_note_says_why_and_saves_nothing(chat, note, says):
    assert says in await chat.error("remember", **note)
    assert (await chat.call("get_coach_memory")).keys() == {"units", "note"}


@pytest.mark.parametrize("note", [DECISION, {"kind": "response", "text": "Sunday hills", "outcome": "Sore"}])
async def test_a_note_is_previewed_found_and_deleted(chat, note):
    kind = note["kind"] + "s"
    await chat.call("remember", **note, dry_run=True)
    assert await listed(chat, kind) == []
    id = (await chat.call("remember", **note))["id"]
    await chat.call("delete_item", id=id)
    assert (len(await listed(chat, kind, query="SUNDAY")), await listed(chat, kind, query="swim")) == (1, [])
    await chat.call("delete_item", id=id, dry_run=False)
    assert await listed(chat, kind) == []


async def test_responses_add_up_to_a_tolerated_step(chat):
    for change in (5, 6, 7, 12, 15, 20, 25, 30):
        assert "tolerated_step" not in (await chat.call("get_coach_memory")).get("patterns", {})
        note = {"text": "More volume", "outcome": "Noted", "load_change_pct": change, "tolerated": change <= 25}
        await chat.call("remember", kind="response", pattern="volume tolerance", **note)
    patterns = (await chat.call("get_coach_memory"))["patterns"]
    assert patterns["tolerated_step"] == "10_to_20_pct"
    assert patterns["by_load_change"]["over_20_pct"] == {"cases": 2, "tolerated": 1}
    assert patterns["seen"] == [{"pattern": "volume_tolerance", "times": 8, "latest": day(0)}]


async def test_a_change_of_phase_is_a_decision_until_the_next_supersedes_it(chat, clock):
    await chat.call("save_program", phase="base", phase_reason="Back from a break")
    [first] = await listed(chat, "decisions")
    assert (first["reason"], first["review_date"]) == ("Back from a break", day(7))
    await chat.call("remember", id=first["id"], outcome="Went well")
    clock.advance(days=3)
    await chat.call("save_program", phase="build")
    new, old = await listed(chat, "decisions")
    assert (new["text"], old["status"], old["outcome"]) == ("Entered the build phase.", "superseded", "Went well")
    await chat.call("delete_item", id=old["id"], dry_run=False)
    assert await listed(chat, "decisions") == [new]


async def test_an_approved_proposal_is_a_decision_and_a_rejected_one_is_not(chat):
    for goal, answer in (("Swim", "reject"), ("Run", "approve")):
        held = await chat.call("propose_change", tool="update_athlete", arguments={"goals": goal}, reason=goal)
        await chat.call("answer_proposal", id=held["id"], answer=answer)
    assert [(each["reason"], each["review_date"]) for each in await listed(chat, "decisions")] == [("Run", day(14))]


@pytest.mark.parametrize(("priority", "count"), [("A", 1), ("B", 1), ("C", 0)])
async def test_a_finished_race_raises_one_debrief(chat, clock, priority, count):
    await chat.call("save_race", name="Harbour 10K", date=day(1), sport="running", priority=priority)
    clock.advance(days=1)
    assert await pending(chat) == []
    clock.advance(days=1)
    raised = await pending(chat)
    assert [(each["title"], each["expires"]) for each in raised] == [("Debrief Harbour 10K", day(16))] * count
    assert await pending(chat) == raised


@pytest.mark.parametrize("answer", ["approve", "reject"])
async def test_an_answered_debrief_does_not_return(chat, clock, answer):
    await chat.call("save_race", name="Harbour 10K", date=day(1), sport="running")
    clock.advance(days=2)
    [proposal] = await pending(chat)
    clock.advance(days=1)
    await chat.call("answer_proposal", id=proposal["id"], answer=answer)
    made = [each["text"] for each in await listed(chat, "decisions")]
    assert made == ["Entered the recovery phase."] * (answer == "approve")
    assert await pending(chat) == []
    assert "to_debrief" not in (await snapshot(chat))["season"]


async def test_a_tune_up_race_does_not_end_the_build_for_the_main_one(chat, clock):
    await chat.call("save_race", name="Marathon", date=day(50), sport="running", distance=42.2)
    await chat.call("save_race", name="Tune-up", date=day(1), sport="running", priority="B")
    clock.advance(days=2)
    assert (await pending(chat))[0]["reason"].endswith("sets the phase to build.")


async def test_a_phase_a_week_overdue_raises_one_proposal(chat, clock):
    await chat.call("save_program", phase="base", phase_end=day(1))
    clock.advance(days=7)
    assert await pending(chat) == []
    clock.advance(days=1)
    [proposal] = await pending(chat)
    assert proposal["reason"].endswith("sets the phase to build.")
    await chat.call("answer_proposal", id=proposal["id"], answer="reject", reason="Not yet")
    clock.advance(days=20)
    assert await pending(chat) == []
