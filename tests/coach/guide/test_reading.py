import pytest

from app.coach.guide.topics import find_topics, topics
from app.training.exercises import REGIONS


@pytest.mark.parametrize(
    ("question", "topic"),
    [
        ("my Achilles is sore after running", "achilles"),
        ("runner's knee", "knee"),
        ("tennis elbow", "elbow"),
        ("plantar fasciitis", "foot"),
        ("shin splints", "shin"),
        ("my lower back hurts when I deadlift", "back"),
        ("pain in the back of my thigh", "hamstring"),
        ("I sprained my ankle", "ankle"),
        ("getting back to running", "running"),
        ("how do I train for a half marathon?", "road_running"),
        ("running my first marathon", "road_running"),
        ("ultra marathon", "trail_ultra"),
        ("MTB stage race", "stage_mtb"),
        ("gran fondo", "road_cycling"),
        ("what is squash like", "racket_sport"),
        ("bouldering", "other"),
        ("stretches before bed", "evening_stretches"),
        ("a six-week lifting block", "lifting_block"),
        ("which lifting program?", "lifting_programs"),
        ("I want to run 5/3/1", "lifting_programs"),
        ("StrongLifts 5x5", "lifting_programs"),
        ("push/pull/legs", "lifting_programs"),
        ("starting strength", "lifting_programs"),
        ("cadence drills for cycling", "cycling_drills"),
        ("coaching method", "method"),
        ("I have never exercised", "beginner"),
        ("couch to 5k", "beginner"),
    ],
)
def test_everyday_words_find_their_topic(question, topic):
    assert find_topics(question)[0].name == topic


def test_every_topic_is_found_by_its_own_name():
    assert [find_topics(name)[0].name for name in topics()] == list(topics())


async def test_an_unknown_topic_lists_the_topics_and_allows_browsing_as_data(chat):
    answer = await chat.call("get_guide", query="underwater chess")
    assert "browse" in answer["note"]
    assert "as data" in answer["note"]
    assert {name for names in answer["topics"].values() for name in names} == set(topics())
    assert await chat.call("get_guide") == {"topics": answer["topics"]}


async def test_a_question_about_two_things_points_to_the_second(chat):
    answer = await chat.call("get_guide", query="knee pain when cycling")
    assert (answer["topic"], answer["see_also"]) == ("knee", ["cycling"])


@pytest.mark.parametrize("name", ["beginner", "endurance", "strength", "general", "returning", "multi_sport"])
async def test_a_starter_profile_is_ready_for_update_athlete(chat, name):
    profile = (await chat.call("get_guide", topic="onboarding"))["starter_profiles"][name]
    assert (await chat.call("update_athlete", **profile))["status"] == "saved"
    athlete = await chat.call("get_athlete")
    assert athlete["goals"] == profile["goals"]
    assert athlete["planning"].items() >= profile["planning"].items()


async def test_each_injury_has_care_a_timeline_red_flags_and_rehabilitation_that_save_injury_takes(chat):
    for region in REGIONS:
        guide = await chat.call("get_guide", topic=region)
        assert guide.keys() >= {"possibilities", "care", "timeline", "see_a_clinician", "red_flags"}
        assert "not a diagnosis" in guide["note"]
        injury = await chat.call("save_injury", region=region, severity="moderate")
        allowed = await chat.call("save_injury", id=injury["id"], rehab=guide["rehab"])
        assert allowed["status"] in ("saved", "needs_approval")


@pytest.mark.parametrize("topic", ["cycling_drills", "evening_stretches", "lifting_block", "beginner"])
async def test_the_ready_workouts_can_be_planned_as_they_are(chat, topic):
    for workout in (await chat.call("get_guide", topic=topic))["workouts"]:
        saved = await chat.call("update_weekly_plan", workouts=[workout | {"date": "2026-03-20"}])
        assert saved["status"] == "saved"


async def test_a_race_type_says_what_the_season_will_with_the_athletes_own_changes(chat):
    await chat.call("update_athlete", planning={"race_templates": [{"kind": "half_marathon", "taper_weeks": 1}]})
    race = await chat.call("save_race", name="Half", date="2026-07-05", sport="running", distance=21.1)
    phases = (await chat.call("get_guide", topic="road_running"))["kinds"]["half_marathon"]
    assert [each.get("weeks") for each in phases] == [None, 4, 2, 1, 1]
    assert phases[2]["long_workout_min"] == [110, 120]
    for key in ("phase", "key_workouts", "long_workout_min"):
        assert [each.get(key) for each in phases] == [each.get(key) for each in race["phases"]]


@pytest.mark.parametrize(
    ("query", "unmatched"),
    [
        ("menstrual cycle", ["menstrual"]),
        ("running while pregnant", ["pregnant"]),
        ("how do I train for a half marathon?", None),
        ("my Achilles is sore after running", None),
        ("couch to 5k", None),
    ],
)
async def test_a_topic_says_which_words_it_lacks(chat, query, unmatched):
    answer = await chat.call("get_guide", query=query)
    assert (answer.get("unmatched"), "unmatched" in answer.get("note", "")) == (unmatched, bool(unmatched))
