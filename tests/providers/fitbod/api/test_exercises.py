import pytest

from app.errors import Unavailable
from tests.standins.fitbod import did, exercise_row, lift, workout

CATALOGUE, CUSTOM = "/api/v3/exercises", "/api/v3/custom_exercises"


async def logged(account, copy, *exercises):
    """The name and ref that each exercise gets when it is logged and synced."""
    key = account.add(workout("2026-03-02T17:00:00Z", *(lift(each, did(20, 5)) for each in exercises)))
    await copy.sync()
    return [(each.name, each.ref) for each in copy.recordings[key].lifts]


async def test_each_id_is_looked_up_in_its_own_space(ana, copy):
    assert await logged(ana, copy, (11, 12), (None, 12), (11, None), ("11", "12")) == [("Back Squat", "fitbod:12")] * 4


async def test_a_custom_exercise_is_told_from_the_catalogues_with_the_same_id(ana, copy):
    sandbag, keg = ana.add_exercise("Sandbag Toss", 900, 12), ana.add_exercise("Keg Press", 11, 5000)
    assert await logged(ana, copy, sandbag, keg, "Back Squat") == [
        ("Sandbag Toss", "fitbod:custom-12"), ("Keg Press", "fitbod:custom-5000"), ("Back Squat", "fitbod:12"),
    ]  # fmt: skip


async def test_one_persons_exercises_never_name_anothers(ana, copy, standin, connect):
    private = ana.add_exercise("Ana's Hip Rehab", 900, 5000)
    await logged(ana, copy, private)
    ben = standin.add_account("ben@example.com")
    assert await logged(ben, await connect(ben), private) == [("Fitbod exercise 5000", "fitbod:5000")]


async def test_the_catalogue_is_read_to_its_end_and_then_remembered(ana, copy, standin):
    standin.page_cap = 4
    assert await logged(ana, copy, "Rowing") == [("Rowing", "fitbod:11")]
    standin.requests.clear()
    await logged(ana, copy, "Deadlift")
    assert standin.calls(CATALOGUE) == standin.calls(CUSTOM) == []


async def test_an_unknown_id_fetches_the_catalogue_again_once(ana, copy, standin):
    await logged(ana, copy, "Deadlift")
    standin.catalogue.append(exercise_row("Belt Squat", 70, 80))
    standin.requests.clear()
    assert await logged(ana, copy, (70, 80), (71, 81), (72, None)) == [
        ("Belt Squat", "fitbod:80"), ("Fitbod exercise 81", "fitbod:81"), ("Fitbod exercise 72", "fitbod:row-72"),
    ]  # fmt: skip
    assert [call.query["page[number]"] for call in standin.calls(CATALOGUE)] == ["1", "2"]


@pytest.mark.parametrize(("status", "body"), [(500, {}), (200, {"data": []})])
async def test_a_catalogue_that_fails_delays_the_workout_instead_of_storing_it_nameless(
    ana, copy, standin, status, body
):
    standin.fail(CATALOGUE, status, body, times=1)
    with pytest.raises(Unavailable):
        await logged(ana, copy, "Deadlift")
    await copy.sync()
    assert [each.lifts[0].name for each in copy.recordings.values()] == ["Deadlift"]
