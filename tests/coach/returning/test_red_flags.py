import pytest

from app.training.injuries.assessment import stops_in
from app.training.injuries.notes import ask_red_flags
from app.training.injuries.rules import STOPS
from tests.coach.followup.athlete import plan, planned
from tests.coach.injuries.athlete import approve_on_page, injuries
from tests.coach.returning.athlete import codes, ran


@pytest.mark.parametrize("tool", ["check_in", "assess_injury"])
@pytest.mark.parametrize("flag", STOPS)
async def test_each_flag_stops_all_training(chat, tool, flag):
    await chat.call(tool, red_flags=[flag])
    found = await chat.findings("update_weekly_plan", workouts=[planned(1, "walking"), planned(2, "rest")])
    [refusal] = [each for each in found if each["level"] == "refuse"]
    assert refusal["message"].startswith(f"Stop for {STOPS[flag]}:")


async def test_a_stop_lasts_until_the_athlete_resolves_it(chat, clock):
    await plan(chat, planned(3, "yoga"))
    answer = await chat.call("check_in", red_flags=["palpitations"], feeling="great")
    [flag] = answer["findings"]
    assert (flag["code"], flag["level"], "urgent medical care" in flag["message"]) == ("red_flag", "warn", True)
    assert len(answer["conflicts"]) == 1
    await chat.call("delete_item", id=answer["id"], dry_run=False)
    clock.advance(days=2)
    snapshot = await chat.call("get_coaching_snapshot")
    assert (snapshot["readiness"]["verdict"], snapshot["readiness"]["volume_factor"]) == ("rest", 0)
    assert snapshot["brief"][0].startswith("Stopped for palpitations. Limits: no training at all.")
    assert "chest" not in str([snapshot["brief"], snapshot["conflicts"], flag])

    await chat.call("check_in", notes="I fainted on the stairs", red_flags=["breathless at rest"])
    await chat.call("assess_injury", red_flags=["fainting"])
    [stop] = await injuries(chat)
    held = await chat.call("save_injury", id=stop["id"], status="resolved")
    assert held["loosens"][0] == "Mark your stop for fainting, palpitations and breathlessness at rest as resolved."
    await approve_on_page(chat, held)
    assert (await chat.call("check_in", feeling="great"))["readiness"]["verdict"] == "go"


@pytest.mark.parametrize(
    ("said", "found", "stopped"),
    [
        ({"notes": "Chest pain on the stairs"}, ["red_flag"], True),
        ({"notes": "Chest pain on the stairs", "red_flags": []}, ["ask_red_flags"], False),
        ({"notes": "No chest pain"}, [], False),
        ({"notes": "Sore chest muscles", "soreness": 7}, [], False),
        ({"pain": 3, "region": "chest"}, ["ask_red_flags"], False),
        ({"pain": 3, "region": "chest", "red_flags": []}, [], False),
        ({"red_flags": ["numbness"]}, ["red_flag"], False),
        ({"notes": "Some vaginal bleeding"}, [], False),
    ],
)
async def test_what_a_check_in_says(chat, said, found, stopped):
    assert (codes(await chat.call("check_in", **said)), bool(await injuries(chat))) == (found, stopped)


async def test_in_pregnancy_bleeding_is_asked_about_and_stops(chat):
    await chat.call("update_athlete", pregnant=True)
    assert "fluid_leak" in (await chat.call("assess_injury", region="back"))["questions"]["red_flags"]
    assert "midwife" in (await chat.call("check_in", notes="Some bleeding today"))["findings"][0]["message"]


@pytest.mark.parametrize("mistake", [{"rpe": 8}, {"pain": 6}, {"rpe": 8, "workout_id": "workout_none"}])
async def test_a_mistake_in_the_call_does_not_lose_what_was_said(chat, mistake):
    answer = await chat.call("check_in", red_flags=["chest_pain"], fever=True, **mistake)
    assert (answer["status"], "not the rest" in answer["note"]) == ("partial", True)
    assert (await chat.call("get_recovery"))["days"][0]["check_in"]["fever"]
    assert await injuries(chat)


@pytest.mark.parametrize(
    ("notes", "flags"),
    [
        ("Pressure in my chest, and my heart was fluttering", {"chest_pain", "palpitations"}),
        ("Short of breath even at rest", {"breathless_at_rest"}),
        ("My waters broke", {"fluid_leak"}),
        ("Out of breath on the hill, no palpitations", set()),
        ("Slow eccentric contractions; pain in my chest muscles", set()),
    ],
)
def test_symptoms_in_everyday_words(notes, flags):
    assert stops_in(notes, pregnant=True) == flags
    assert [each.code for each in ask_red_flags(notes, pregnant=True)] == ["ask_red_flags"] * bool(flags)


@pytest.mark.parametrize(
    ("notes", "stopped"),
    [
        ("No run today because of chest pain", True),
        ("Did not finish due to palpitations", True),
        ("No training - pain in chest", True),
        ("no energy\nchest pain since noon", True),
        ("No appetite! Fainted twice", True),
        ("Not sure why I fainted", True),
        ("Never had chest pain like this", True),
        ("Haven't slept for the chest pain", True),
        ("Fever: no, chest pain: yes", True),
        ("Heart racing at rest", True),
        ("I don't have chest pain", False),
        ("Haven't had any palpitations after runs", False),
        ("Chest pain: no\nFainting? No.", False),
        ("Chest-pain free", False),
        ("No chest pain, dizziness or fainting", False),
        ("Heart racing on the last hill", False),
        ("Spotting my friend, and my nose was bleeding", False),
    ],
)
async def test_a_denial_covers_only_what_it_denies(chat, notes, stopped):
    await chat.call("update_athlete", pregnant=True)
    await chat.call("check_in", notes=notes)
    assert bool(await injuries(chat)) == stopped


@pytest.mark.parametrize(
    ("notes", "cause"),
    [
        *((each, "fever") for each in ("38.5 °C", "temp 39C", "102F last night", "Running a temperature")),
        *((each, "fever") for each in ("No run because of a fever", "not training - fever", "no appetite\nfever")),
        *((each, "illness") for each in ("I don't have a fever", "Fever: no", "37.9 °C", "Had a temperature of 37")),
    ],
)
async def test_a_fever_in_everyday_words(chat, notes, cause):
    [returning] = (await chat.call("check_in", ill=True, notes=notes))["returning"]
    assert returning["cause"] == cause


@pytest.mark.parametrize(("runs", "volume"), [((), None), ((-9, -6, -3), "No training until a doctor has cleared it.")])
async def test_the_weeks_brief_offers_no_training_during_a_stop(chat, runs, volume):
    await ran(chat, *runs)
    await chat.call("check_in", red_flags=["fainting"])
    brief = await chat.call("get_week_brief")
    assert {each["free"] for each in brief["days"]} == {False}
    assert (brief.get("volume"), brief.get("note")) == (volume, None)


async def test_a_stop_is_named_where_a_workout_or_a_race_is_asked_for(chat):
    await chat.call("check_in", red_flags=["chest_pain"])
    assert "All training is stopped" in await chat.error("generate_workout")
    assert "All training is stopped" in await chat.error("generate_workout", replace="leg press")
    race = await chat.call("save_race", name="10k", date="2026-03-29", sport="running")
    assert (race["status"], codes(race)) == ("saved", ["injury_restriction"])
