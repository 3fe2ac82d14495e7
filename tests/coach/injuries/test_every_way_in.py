import pytest

from app.errors import BadInput
from tests.coach.injuries.athlete import approve_on_page, forbidden, hurt


def sets(*names, **rest):
    return [{"exercise": name, "set_count": 3, "reps": 8, **rest} for name in names]


async def lifted(chat, name, weight, date="2026-03-16"):
    exercises = [{"exercise": name, "sets": [{"weight": weight, "reps": 5}] * 3}]
    return await chat.call("log_workout", date=date, sport="strength", exercises=exercises)


async def refusals(chat, *names, **rest):
    findings = await chat.findings("build_routine", name="Legs", exercises=sets(*names, **rest))
    return {each["code"] for each in findings if each["level"] == "refuse"}


async def test_a_routine_cannot_hold_what_is_forbidden(chat):
    await hurt(chat)
    assert await refusals(chat, "bench press", "calf raise") == {"injury_restriction"}
    assert (await chat.call("list_routines"))["routines"] == []


async def test_an_older_routine_is_reported_and_can_be_mended_a_step_at_a_time(chat):
    id = (await chat.call("build_routine", name="Legs", exercises=sets("calf raise", "box jump")))["id"]
    saved = await chat.call("save_injury", region="achilles", severity="moderate")
    assert saved["routines_in_conflict"] == [{"id": id, "name": "Legs", "exercises": ["Calf Raise", "Box Jump"]}]
    mended = await chat.call("build_routine", id=id, only="box jump", exercises=sets("push up"))
    assert ("warn", "Calf Raise") in {(each["level"], each["item"]) for each in mended["findings"]}
    assert await chat.findings("build_routine", id=id, only="push up", exercises=sets("calf raise"))


async def test_approval_runs_the_checks_again(chat):
    arguments = {"name": "Legs", "exercises": sets("calf raise")}
    proposal = await chat.call("propose_change", tool="build_routine", arguments=arguments, reason="Stronger calves")
    await hurt(chat)
    findings = await chat.findings("answer_proposal", id=proposal["id"], answer="approve")
    assert "injury_restriction" in {each["code"] for each in findings}


async def test_a_proposed_routine_does_not_overwrite_a_later_edit(chat):
    id = (await chat.call("build_routine", name="Push", exercises=sets("push up")))["id"]
    arguments = {"id": id, "exercises": sets("dip")}
    proposal = await chat.call("propose_change", tool="build_routine", arguments=arguments, reason="Harder")
    await chat.call("build_routine", id=id, exercises=sets("push up", "pull up"))
    assert "outdated" in await chat.error("answer_proposal", id=proposal["id"], answer="approve")


async def test_what_was_done_can_always_be_logged_and_does_not_move_the_cap(chat, clock):
    await lifted(chat, "back squat", 100)
    await hurt(chat, "mild", region="knee")
    clock.advance(days=1)
    assert (await lifted(chat, "back squat", 140, "2026-03-19"))["status"] == "saved"
    assert await refusals(chat, "back squat", weight=80) == {"injury_cap"}
    assert await chat.call("build_routine", name="Legs", exercises=sets("back squat", weight=70))


@pytest.mark.parametrize(
    "change",
    [
        {"exercise": "plank", "aliases": ["box jump"]},
        {"exercise": "Box Jump", "muscles": ["abs"], "tags": []},
        {"exercise": "Springy thing", "muscles": ["calves"], "tags": []},
        {"exercise": "Gentle hop", "similar_to": "plank"},
    ],
)
async def test_an_exercise_cannot_be_renamed_or_retagged_past_the_gate(chat, change):
    await hurt(chat)
    proposal = await chat.call("save_exercise", **change)
    name = change.get("aliases", [change["exercise"]])[0]
    assert await refusals(chat, name)
    await approve_on_page(chat, proposal)
    assert (await chat.call("build_routine", name="Legs", exercises=sets(name)))["status"] == "saved"


async def test_tags_that_were_wrong_before_the_injury_do_not_free_an_exercise(chat):
    await chat.call("save_exercise", exercise="Springy thing", muscles=["calves"], tags=[])
    await hurt(chat)
    assert await refusals(chat, "Springy thing") == {"injury_restriction"}


async def test_a_forbidden_custom_exercise_keeps_its_tags_and_cannot_just_be_deleted(chat):
    id = (await chat.call("save_exercise", exercise="Zorb", muscles=["abs"], tags=["jump"]))["id"]
    await hurt(chat)
    assert (await chat.call("save_exercise", exercise=id, tags=[]))["status"] == "needs_approval"
    assert (await chat.call("delete_item", id=id, dry_run=False))["status"] == "needs_approval"


async def test_an_alias_cannot_raise_a_cap(chat):
    await lifted(chat, "back squat", 100)
    await lifted(chat, "leg press", 250, "2026-03-17")
    await hurt(chat, "mild", region="knee")
    proposal = await chat.call("save_exercise", exercise="back squat", aliases=["leg press"])
    assert "Raise the injury's cap on Barbell Back Squat from 70 kg to 175 kg." in proposal["loosens"]


async def test_exercises_that_no_injury_touches_are_saved_without_fuss(chat):
    await hurt(chat)
    for change in (
        {"exercise": "bench press", "aliases": ["benk"]},
        {"exercise": "Zed curl", "similar_to": "hammer curl"},
    ):
        assert (await chat.call("save_exercise", **change))["status"] == "saved"


async def test_pain_over_the_limit_turns_caps_into_bans_until_the_athlete_lifts_them(chat):
    id = await hurt(chat, "mild")
    await chat.call("check_in", pain=5, region="achilles")
    await chat.call("check_in", pain=8, region="achilles", side="right")
    assert "run" not in await forbidden(chat)
    checked = await chat.call("check_in", pain=6, region="heel")
    assert "run" in checked["injuries"][0]["forbidden"]
    await chat.call("delete_item", id=checked["id"], dry_run=False)
    assert (await chat.call("delete_item", id=id, dry_run=False))["status"] == "needs_approval"
    proposal = await chat.call("save_injury", id=id, reset=True)
    assert "run" in await forbidden(chat)
    await approve_on_page(chat, proposal)
    assert "run" not in await forbidden(chat)


async def test_new_pain_outdates_a_proposal_to_resolve(chat):
    proposal = await chat.call("save_injury", id=await hurt(chat), status="resolved")
    await chat.call("check_in", pain=7, region="achilles")
    with pytest.raises(BadInput, match="outdated"):
        await approve_on_page(chat, proposal)


async def test_only_strong_pain_without_an_injury_asks_for_an_assessment(chat):
    assert "findings" not in await chat.call("check_in", pain=3, region="knee")
    [finding] = (await chat.call("check_in", pain=7, region="knee"))["findings"]
    assert finding["code"] == "unassessed_pain"


async def test_generated_workouts_and_replacements_pass_the_gate(chat):
    await lifted(chat, "back squat", 100)
    await hurt(chat, "mild", region="knee")
    await hurt(chat, region="shoulder")
    for asked in ({"focus": ["legs"]}, {}, {"replace": "front squat"}):
        generated = await chat.call("generate_workout", **asked)
        saved = await chat.call("build_routine", name="Made", exercises=generated["exercises"], dry_run=True)
        assert saved["exercises"]
        assert not {"Barbell Bench Press", "Box Jump"} & {each["exercise"] for each in saved["exercises"]}


async def test_a_past_injury_brings_preventive_work(chat):
    await hurt(chat, status="resolved")
    generated = await chat.call("generate_workout", focus=["legs"], duration_min=60)
    assert any("after the achilles injury" in each["reason"] for each in generated["exercises"])


async def test_a_preview_keeps_to_caps_bans_and_doses(chat):
    await lifted(chat, "back squat", 100)
    exercises = [*sets("back squat", weight=100), *sets("box jump", "eccentric heel drop")]
    routine = await chat.call("build_routine", name="Legs", exercises=exercises)
    await hurt(chat, "mild", region="knee")
    rehab = await chat.call("save_injury", region="achilles", severity="moderate", rehab=sets("eccentric heel drop"))
    await approve_on_page(chat, rehab)
    preview = await chat.call("preview_session", id=routine["id"])
    squat, _, drops = preview["exercises"]
    assert (squat["weight"], drops["reps"]) == (70, 8)
    assert [each["item"] for each in preview["findings"]] == ["Box Jump"]


async def test_no_progression_is_due_where_an_injury_caps_the_lift(chat):
    for date in ("2026-03-12", "2026-03-16"):
        await lifted(chat, "back squat", 100, date)
        await lifted(chat, "bench press", 80, date)
    await hurt(chat, "mild", region="knee")
    assert [each["exercise"] for each in (await chat.call("estimate_1rm"))["progressions_due"]] == ["bench press"]


async def test_nothing_is_generated_while_all_training_is_stopped(chat):
    await chat.call("assess_injury", red_flags=["fainting"])
    assert "until a doctor has cleared it" in await chat.error("generate_workout")
