import pytest

from tests.coach.trends.athlete import run

pytestmark = pytest.mark.anyio

PEGASUS = {"name": "Pegasus", "start_date": "2026-01-01", "start_distance": 100, "limit": 120}
CLIFTON = {"name": "Clifton", "start_date": "2026-03-01", "end_date": "2026-03-10"}


async def test_the_list_replaces_the_old_one_and_comes_back_as_it_was_given(chat):
    await chat.call("update_athlete", shoes=[PEGASUS, CLIFTON])
    await chat.call("update_athlete", notes="Mornings")
    assert (await chat.call("get_athlete"))["shoes"] == [PEGASUS, CLIFTON]

    changed = (await chat.call("update_athlete", shoes=[CLIFTON]))["changed"]
    assert changed == {"shoes": {"from": [PEGASUS, CLIFTON], "to": [CLIFTON]}}
    await chat.call("update_athlete", shoes=[])
    assert "shoes" not in await chat.call("get_athlete")


async def test_distances_are_in_the_units_of_the_same_call_and_follow_a_change_of_units(chat):
    await chat.call("update_athlete", units="imperial", shoes=[PEGASUS])
    assert list((await chat.call("update_athlete", units="metric"))["changed"]) == ["unit_system"]
    assert (await chat.call("get_athlete"))["shoes"] == [PEGASUS | {"start_distance": 160.934, "limit": 193.121}]


async def test_every_bad_row_is_named_and_nothing_is_saved(chat):
    rows = [PEGASUS, PEGASUS | {"name": "pegasus"}, CLIFTON | {"end_date": "2026-02-01"}]
    findings = await chat.findings("update_athlete", shoes=rows, goals="Run")
    assert [(each["code"], each["item"]) for each in findings] == [
        ("duplicate_shoes", "shoes[1] pegasus"),
        ("dates_out_of_order", "shoes[2] Clifton"),
    ]
    assert "limit" in await chat.error("update_athlete", shoes=[PEGASUS | {"limit": 600_000}])
    assert not {"shoes", "goals"} & (await chat.call("get_athlete")).keys()


async def test_only_an_unknown_name_warns_and_its_run_counts_once_corrected(chat):
    await chat.call("update_athlete", shoes=[PEGASUS, CLIFTON])
    assert "findings" not in await run(chat, "03-02", 5, shoes="PEGASUS")
    logged = await run(chat, "03-03", 7, shoes="Vaporfly")
    [finding] = logged["findings"]
    assert (finding["level"], finding["code"], finding["item"]) == ("warn", "unknown_shoes", "Vaporfly")
    assert "Pegasus, Clifton" in finding["message"]
    assert (await chat.call("get_trend", metric="shoes"))["unassigned_runs"] == 1

    assert "findings" not in await chat.call("log_workout", id=logged["id"], shoes="clifton")
    answer = await chat.call("get_trend", metric="shoes")
    assert ([each["distance"] for each in answer["shoes"]], answer["unassigned_runs"]) == ([105, 7], 0)


@pytest.mark.parametrize("units", ["metric", "imperial"])
async def test_a_run_counts_for_the_pair_it_names_else_for_the_newest_in_use(chat, units):
    await chat.call("update_athlete", units=units, shoes=[PEGASUS, CLIFTON])
    await chat.call("log_workout", date="2025-12-31", sport="running", distance=3)
    await chat.call("log_workout", date="2026-03-04", sport="cycling", distance=30)
    await run(chat, "03-01", 4)
    await run(chat, "03-05", 12, shoes="Pegasus")
    await run(chat, "03-10", 5, sport="trail running")
    await run(chat, "03-11", 8)
    await run(chat, "03-12", None, duration_min=30)
    answer = await chat.call("get_trend", metric="shoes")
    assert answer["shoes"] == [
        {"name": "Pegasus", "distance": 120, "runs": 3, "limit": 120, "worn_out": True},
        {"name": "Clifton", "distance": 9, "runs": 2},
    ]
    assert (answer["unassigned_runs"], answer["note"]) == (1, "Runs that lack a distance, and add none: 1.")
