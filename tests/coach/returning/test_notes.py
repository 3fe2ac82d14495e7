"""What is said only in words is asked about."""

import pytest

from tests.coach.returning.athlete import codes


@pytest.mark.parametrize(
    ("tool", "said", "found"),
    [
        ("check_in", {"notes": "Fever of 39 since last night"}, ["ask_fever"]),
        ("check_in", {"notes": "Feverish", "ill": False}, ["ask_fever"]),
        ("check_in", {"notes": "Feverish", "ill": True}, []),
        ("check_in", {"notes": "Felt feverish, 37.1", "fever": False}, []),
        ("check_in", {"notes": "I am 12 weeks pregnant"}, ["ask_pregnant"]),
        ("check_in", {"notes": "Not pregnant, no fever"}, []),
        ("update_athlete", {"goals": "Stay fit through my pregnancy"}, ["ask_pregnant"]),
        ("update_athlete", {"notes": "12 weeks pregnant", "pregnant": True}, []),
        ("update_athlete", {"notes": "I fainted last week"}, ["ask_red_flags"]),
    ],
)
async def test_health_in_notes_draws_a_question(chat, tool, said, found):
    answer = await chat.call(tool, **said)
    assert (answer["status"], codes(answer)) == ("saved", found)


async def test_a_cut_asks_about_a_pregnancy_in_the_notes_until_it_is_answered(spotter):
    chat = await spotter.join(birth_date="1994-05-01", height_cm=170, sex="female", notes="Pregnant until last May")
    await chat.call("log_bodyweight", weight=70)
    assert codes(await chat.call("update_athlete", nutrition={"goal": "cut"})) == ["ask_pregnant"]
    assert codes(await chat.call("get_nutrition_targets")) == ["ask_pregnant"]
    assert (await chat.call("update_athlete", pregnant=False))["status"] == "saved"
    assert codes(await chat.call("get_nutrition_targets")) == []
