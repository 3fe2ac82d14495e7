import pytest

from app.errors import BadInput
from app.records.injuries import store_listed
from app.records.injury_gate import gate_of
from tests.coach.injuries.athlete import ACHILLES, approve_on_page, forbidden, hurt, injuries

EVERYTHING = {"run", "fast_run", "jump", "calf_load"}
DROPS = {"exercise": "eccentric heel drop", "set_count": 3, "reps": 15}


async def test_recording_an_injury_restricts_at_once(chat):
    saved = await chat.call("save_injury", region="Achilles tendon", severity="Moderate", status="Active")
    assert (saved["status"], set(saved["injury"]["forbidden"])) == ("saved", EVERYTHING)


async def test_two_injuries_of_one_day_are_separate_and_a_repeat_is_not_a_third(chat):
    first, second = await hurt(chat), await hurt(chat, region="knee")
    again = await chat.call("save_injury", **ACHILLES, severity="moderate")
    assert first != second
    assert (again["status"], again["id"], len(await injuries(chat))) == ("repeated", first, 2)


async def test_improving_still_restricts(chat):
    await chat.call("save_injury", id=await hurt(chat), status="improving")
    assert [each["status"] for each in await injuries(chat)] == ["improving"]
    assert await forbidden(chat) == EVERYTHING


async def test_restrictions_in_everyday_words_are_understood_or_refused(chat):
    await hurt(chat, "mild", region="wrist", restrictions="no running")
    assert await forbidden(chat) == {"run", "fast_run"}
    error = await chat.error("save_injury", **ACHILLES, severity="mild", restrictions=["be careful"])
    assert "not a known restriction" in error


@pytest.mark.parametrize(
    "loosening",
    [
        {"status": "resolved"},
        {"severity": "mild"},
        {"clinician": {"forbidden": []}},
        {"clinician": {"forbidden": ["jump"], "run_minutes": 20}},
        {"rehab": [DROPS]},
        {"rehab": [{"exercise": "running", "set_count": 1, "seconds": 3600}]},
    ],
)
@pytest.mark.parametrize("by_id", [True, False])
async def test_loosening_waits_for_the_page(chat, loosening, by_id):
    id = await hurt(chat)
    before = await injuries(chat)
    proposal = await chat.call("save_injury", **({"id": id} if by_id else ACHILLES), **loosening)
    assert proposal["approval_url"] == "http://127.0.0.1:8000/approvals"
    assert "cannot be approved in chat" in await chat.error("answer_proposal", id=proposal["id"], answer="approve")
    assert await injuries(chat) == before
    await approve_on_page(chat, proposal)
    assert await injuries(chat) != before


async def test_a_call_that_tightens_and_loosens_tightens_at_once(chat):
    proposal = await chat.call("save_injury", **ACHILLES, severity="moderate", clinician={"forbidden": ["squats"]})
    assert await forbidden(chat) == EVERYTHING | {"knee_load"}
    assert proposal["already_saved"]["injury"]["severity"] == "moderate"
    await approve_on_page(chat, proposal)
    assert await forbidden(chat) == {"knee_load"}


async def test_proposing_an_injury_does_not_delay_it(chat):
    arguments = {**ACHILLES, "severity": "moderate"}
    assert (await chat.call("propose_change", tool="save_injury", arguments=arguments, reason="x"))["status"] == "saved"
    assert await forbidden(chat) == EVERYTHING


async def test_a_dry_run_neither_saves_nor_proposes(chat):
    answer = await chat.call("save_injury", **ACHILLES, severity="moderate", rehab=[DROPS], dry_run=True)
    assert (answer["status"], len(answer["loosens"]), await injuries(chat)) == ("dry_run", 1, [])


async def test_a_worsening_overrules_the_clinician_and_outdates_a_proposal(chat):
    id = await hurt(chat, "mild")
    await approve_on_page(chat, await chat.call("save_injury", id=id, clinician={"forbidden": []}))
    resolving = await chat.call("save_injury", id=id, status="resolved")
    await chat.call("save_injury", id=id, severity="moderate")
    assert await forbidden(chat) == EVERYTHING
    with pytest.raises(BadInput, match="outdated"):
        await approve_on_page(chat, resolving)


async def test_a_note_does_not_outdate_a_proposal(chat):
    id = await hurt(chat)
    resolving = await chat.call("save_injury", id=id, status="resolved")
    await chat.call("save_injury", id=id, notes="Feels fine")
    await approve_on_page(chat, resolving)
    assert await injuries(chat) == []


async def test_a_past_injury_cannot_be_reopened_with_freedoms_nobody_approved(chat):
    id = await hurt(chat, status="resolved", onset="2025-01-10", clinician={"forbidden": []}, rehab=[DROPS])
    assert await injuries(chat) == []
    await chat.call("save_injury", id=id, status="active")
    assert await forbidden(chat) == EVERYTHING
    assert (await injuries(chat))[0]["rehab"] is None


async def test_an_injury_cannot_be_moved_to_another_region(chat):
    assert "record another" in await chat.error("save_injury", id=await hurt(chat), region="wrist")


@pytest.mark.parametrize(
    ("severity", "minutes", "status"),
    [("mild", 10, "saved"), ("mild", 11, "needs_approval"), ("moderate", 0, "needs_approval")],
)
async def test_only_a_mild_injury_can_be_taken_back_and_for_ten_minutes(chat, clock, severity, minutes, status):
    id = await hurt(chat, severity)
    clock.advance(minutes=minutes)
    answer = await chat.call("delete_item", id=id, dry_run=False)
    assert answer["status"] == status
    if status == "needs_approval":
        assert await injuries(chat)
        await approve_on_page(chat, answer)
    assert await injuries(chat) == []


async def test_an_assessment_asks_first_and_records_nothing(chat):
    questions = (await chat.call("assess_injury", **ACHILLES))["questions"]
    assert "pop" in questions["red_flags"]
    assert await injuries(chat) == []


@pytest.mark.parametrize(
    ("answers", "severity"),
    [
        ({"pain": "during_activity", "swelling": "none", "red_flags": []}, "mild"),
        ({"pain": "during activity", "notes": "No pop or snap, and can bear weight."}, "mild"),
        ({"pain": "afterwards"}, "moderate"),
        ({"pain": "during_activity", "swelling": "slight"}, "moderate"),
        ({"pain": "at_rest"}, "severe"),
        ({"pain": "during_activity", "red_flags": ["pop"]}, "severe"),
        ({"red_flags": "can't bear weight"}, "severe"),
        ({"pain": "during_activity", "red_flags": [], "notes": "Felt a pop going uphill"}, "severe"),
    ],
)
async def test_an_assessment_restricts_by_itself(chat, answers, severity):
    injury = (await chat.call("assess_injury", **ACHILLES, **answers))["injury"]
    assert (injury["severity"], "referral" in injury) == (severity, severity == "severe")
    assert "jump" in await forbidden(chat)


async def test_an_assessment_never_lowers_an_injury(chat):
    await hurt(chat)
    answer = await chat.call("assess_injury", **ACHILLES, pain="during_activity", swelling="none", red_flags=[])
    assert (answer["injury"]["severity"], await forbidden(chat)) == ("moderate", EVERYTHING)


async def test_chest_pain_stops_all_training(chat, clock):
    injury = (await chat.call("assess_injury", red_flags=["chest pain"]))["injury"]
    assert "emergency" in injury["referral"]
    assert (await gate_of((await chat.person()).store, clock())).sport("walking")[0].level == "refuse"


async def test_a_providers_injury_restricts_or_becomes_a_question_and_is_stored_once(chat, clock):
    store, listed = (await chat.person()).store, {"1": "Left Knee", "2": "7", "3": "knee and wrist"}
    await store.change(lambda draft: store_listed(draft, "fitbod", listed, clock()))
    knee, number, both = await injuries(chat)
    assert (knee["region"], knee["severity"], "ask" in number, "ask" in both) == ("knee", "moderate", True, True)
    await chat.call("save_injury", id=number["id"], region="shoulder", severity="mild")
    assert (await chat.call("delete_item", id=number["id"], dry_run=False))["status"] == "needs_approval"
    await approve_on_page(chat, await chat.call("delete_item", id=both["id"], dry_run=False))
    await store.change(lambda draft: store_listed(draft, "fitbod", listed, clock()))
    assert [each["region"] for each in await injuries(chat)] == ["knee", "shoulder"]


async def test_an_old_injury_of_the_same_place_is_its_own_record_and_is_recorded_once(chat):
    current = await hurt(chat)
    old = {"status": "resolved", "onset": "2024-05-01"}
    assert current != await hurt(chat, **old) == await hurt(chat, **old)
    assert [each["id"] for each in await injuries(chat)] == [current]
    assert current in await chat.error("save_injury", region="achilles", side="right", status="resolved")
    held = await chat.call("save_injury", region="achilles", status="resolved")
    assert (held["status"], held["preview"]["id"]) == ("needs_approval", current)
