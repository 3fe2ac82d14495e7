import pytest

from tests.coach.injuries.athlete import hurt
from tests.coach.lifting import by, did, log
from tests.providers.files.exports import HEVY_HEADER

_LIFTING = '"Pierna","16 Mar 2026, 18:00","16 Mar 2026, 19:00","",'
SPANISH = HEVY_HEADER + (
    f'{_LIFTING}"Curl de Pierna",,"",0,"normal",40,10,,,\n'
    f'{_LIFTING}"Curl femoral",,"",0,"normal",40,10,,,\n'
    f'{_LIFTING}"Curl de Bíceps (Barra)",,"",0,"normal",30,10,,,\n'
    f'{_LIFTING}"Dominada (Asistida)",,"",0,"normal",25,8,,,\n'
    '"Cardio","17 Mar 2026, 07:00","17 Mar 2026, 07:30","","Correr",,"",0,"normal",,,5,1800,\n'
)


def routine(name):
    return {"name": "Día 1", "exercises": [{"exercise": name, "set_count": 3, "reps": 8}]}


async def test_a_spanish_export_has_its_muscles_its_sports_and_its_assistance(chat):
    await chat.import_file(SPANISH, "kg")
    answer = await chat.call("muscle_balance", period="week")
    muscles = by("muscle", answer["muscles"])
    assert (muscles["hamstrings"]["hard_sets"], muscles["hamstrings"]["tonnage"]) == (2, 800)
    assert (muscles["lats"]["hard_sets"], muscles["lats"].get("tonnage")) == (1, None)
    assert muscles["biceps"]["tonnage"] == 300
    assert not answer.get("unplaced")
    assert {each["sport"] for each in (await chat.call("list_workouts"))["workouts"]} == {"strength", "running"}


async def test_a_lift_has_one_history_in_two_languages_and_is_shown_as_written(chat):
    await log(chat, "03-09", did("Bench Press", 90, 5))
    await log(chat, "03-16", did("Bankdrücken (Langhantel)", 96, 5), did("Schrägbankdrücken", 70, 5))
    bench = await chat.call("estimate_1rm", exercise="press de banca")
    assert [each["one_rep_max"] for each in bench["trend"]] == [105, 112]
    assert bench["exercise"] == "Bench Press"


async def test_a_search_in_another_language(chat):
    found = await chat.call("find_exercises", query="soulevé de terre roumain")
    assert found["exercises"][0]["name"] == "Barbell Romanian Deadlift"


@pytest.mark.parametrize("squat", ["Squat", "Sentadilla", "Kniebeugen"])
async def test_an_injury_rules_out_a_lift_in_any_language(chat, squat):
    await hurt(chat, region="knee")
    assert "injury_restriction" in {each["code"] for each in await chat.findings("build_routine", **routine(squat))}
    assert (await chat.call("build_routine", **routine("Press de banca")))["status"] == "saved"


async def test_a_partly_understood_name_cannot_be_planned(chat):
    assert "not one known exercise" in await chat.error("build_routine", **routine("Press de banca con voltereta"))
