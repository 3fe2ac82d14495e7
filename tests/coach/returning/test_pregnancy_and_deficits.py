import pytest

from tests.coach.followup.athlete import planned
from tests.coach.injuries.athlete import approve_on_page
from tests.coach.returning.athlete import codes, findings, lifted, sets

ADULT = {"birth_date": "1994-05-01", "height_cm": 170, "sex": "female"}
CUT = {"goal": "cut"}


@pytest.fixture
async def chat(spotter):
    chat = await spotter.join(**ADULT)
    await chat.call("log_bodyweight", weight=62)
    return chat


async def test_pregnancy_holds_at_once_and_ends_on_approval(chat):
    await chat.call("propose_change", tool="update_athlete", arguments={"pregnant": True, "name": "A"}, reason="Told")
    assert (await chat.call("get_coaching_snapshot"))["athlete"] == {"pregnant": True}
    held = await chat.call("update_athlete", pregnant=False, height_cm=171)
    assert not any(word in held["loosens"][0] for word in ("birth", "baby", "born"))
    athlete = await chat.call("get_athlete")
    assert (athlete["pregnant"], athlete["height_cm"]) == (True, 171)
    await approve_on_page(chat, held)
    assert (await chat.call("get_athlete"))["pregnant"] is False


async def test_pregnancy_warns_and_refuses_no_workout(chat):
    await lifted(chat, -3, squat=60)  # a 1RM of 70
    await chat.call("update_athlete", pregnant=True)
    cautioned = [
        *(planned(1, each) for each in ("skiing", "mountain_biking", "football")),
        *(planned(1, intensity=each) for each in ("hard", "race")),
        planned(1, "strength", exercises=sets("squat", 65, reps=1)),
    ]
    fine = [planned(1, "cycling", intensity="threshold"), planned(1, "strength", exercises=sets("squat", 62.5))]
    for workout in cautioned + fine:
        found = [each["level"] for each in await findings(chat, workout) if each["code"] == "pregnancy_caution"]
        assert found == ["warn"] * (workout in cautioned), workout


@pytest.mark.parametrize("fact", [{"pregnant": True}, {"birth_date": "2010-01-01"}, {"height_cm": 190}])
async def test_a_refused_cut_still_saves_the_fact_that_refused_it(chat, fact):
    answer = await chat.call("update_athlete", nutrition=CUT, **fact)
    assert (answer["status"], codes(answer)) == ("partial", ["deficit_unsafe"])
    athlete = await chat.call("get_athlete")
    assert (fact.items() <= athlete.items(), "nutrition" in athlete) == (True, False)
    [refusal] = await chat.findings("update_athlete", nutrition=CUT)
    assert (refusal["code"], refusal["level"]) == ("deficit_unsafe", "refuse")


@pytest.mark.parametrize("fact", [{"pregnant": True}, {"birth_date": "2010-01-01"}, {"height_cm": 180}])
async def test_a_new_fact_sets_a_saved_cut_aside(chat, fact):
    assert codes(await chat.call("update_athlete", nutrition=CUT | {"goal_weight": 56})) == []
    answer = await chat.call("update_athlete", **fact)
    assert (answer["status"], codes(answer)) == ("saved", ["deficit_unsafe"])
    targets = await chat.call("get_nutrition_targets")
    assert targets["rest_day"]["kcal"] == targets["rest_day"]["maintenance_kcal"]
    assert (codes(targets), "midwife or doctor sets" in targets["note"]) == (["deficit_unsafe"], "pregnant" in fact)
    await chat.findings("update_athlete", nutrition={"weekly_rate": 0.2})
    assert (await chat.call("update_athlete", nutrition={"activity": "active"}))["status"] == "saved"


async def test_a_goal_weight_under_the_bound_names_the_lowest(chat):
    for goal in (CUT, {}):
        [refusal] = await chat.findings("update_athlete", nutrition=goal | {"goal_weight": 45})
        assert all(words in refusal["message"] for words in ("BMI 15.6", "53.5 kg"))
    assert codes(await chat.call("update_athlete", nutrition=CUT | {"goal_weight": 53.5})) == []
    await chat.call("update_athlete", units="imperial")
    assert "117.9 lb" in (await chat.findings("update_athlete", nutrition={"goal_weight": 100}))[0]["message"]


async def test_a_pregnancy_is_saved_beside_any_mistake(chat):
    answer = await chat.call("update_athlete", pregnant=True, birth_date="2030-01-01")
    assert (answer["status"], "birth_date must be" in answer["note"]) == ("partial", True)
    assert (await chat.call("get_athlete"))["pregnant"]


async def test_a_cut_without_height_or_age_is_unchecked(spotter):
    answer = await (await spotter.join(height_cm=170)).call("update_athlete", nutrition=CUT)
    assert (answer["status"], codes(answer)) == ("saved", ["deficit_unchecked"])


@pytest.mark.parametrize(("rate", "found"), [(0.1, []), (0.6, ["low_energy_availability"])])
async def test_too_little_energy_for_the_lean_mass(chat, rate, found):
    await chat.call("log_bodyweight", weight=62, body_fat_pct=20)
    await chat.call("update_athlete", nutrition=CUT | {"weekly_rate": rate})
    assert codes(await chat.call("get_nutrition_targets")) == found


async def test_what_the_person_said_is_shown_where_advice_is_made(chat):
    await chat.call("update_athlete", goals="A first 10k", notes="pregnant " * 200)
    for tool in ("get_coaching_snapshot", "get_nutrition_targets"):
        said = (await chat.call(tool))["athlete"]
        assert (said["goals"], said["notes"]) == ("A first 10k", ("pregnant " * 200)[:500])


async def test_a_weigh_in_sets_a_cut_aside(chat):
    await chat.call("update_athlete", nutrition=CUT)
    assert "deficit_unsafe" in codes(await chat.call("log_bodyweight", weight=53))


async def test_only_the_athlete_makes_a_minor_an_adult(chat):
    for birth_date in ("2010-01-01", "2008-03-19"):
        assert (await chat.call("update_athlete", birth_date=birth_date))["status"] == "saved"
    held = await chat.call("update_athlete", birth_date="2008-03-18", height_cm=171, nutrition=CUT)
    assert "cannot be approved in chat" in await chat.error("answer_proposal", id=held["id"], answer="approve")
    athlete = await chat.call("get_athlete")
    assert (athlete["age"], athlete["height_cm"], "nutrition" in athlete) == (17, 171, False)
    await approve_on_page(chat, held)
    athlete = await chat.call("get_athlete")
    assert (athlete["age"], athlete["nutrition"]["goal"]) == (18, "cut")
