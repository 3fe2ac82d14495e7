import pytest

TOKYO = {"start_date": "2026-03-15", "end_date": "2026-03-25", "timezone": "asia/tokyo"}


async def test_an_update_changes_only_what_it_names(chat):
    await chat.call("update_athlete", name="Ana", birth_date="1990-03-19", goals="A half marathon")
    changed = await chat.call("update_athlete", units="imperial", week_start="Sun", goals="")
    athlete = await chat.call("get_athlete")
    assert changed["changed"]["unit_system"] == {"from": "metric", "to": "imperial"}
    assert (athlete["name"], athlete["age"], athlete["week_start_date"]) == ("Ana", 35, "2026-03-15")
    assert "goals" not in athlete


async def test_a_dry_run_changes_nothing(chat):
    assert (await chat.call("update_athlete", name="Ana", dry_run=True))["changed"] == {"name": {"to": "Ana"}}
    assert "name" not in await chat.call("get_athlete")


async def test_today_follows_a_trip(chat, clock):
    clock.advance(hours=4)
    await chat.call("update_athlete", trips=[TOKYO])
    athlete = await chat.call("get_athlete")
    assert (athlete["today"], athlete["local_time"]) == ("2026-03-19", "01:00")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"timezone": "Lisbon"}, "Europe/Lisbon"),
        ({"timezone": "../../etc/passwd"}, "time zone"),
        ({"height_cm": 1.8}, "height_cm"),
        ({"birth_date": "2030-01-01"}, "past"),
        ({"trips": [TOKYO, TOKYO]}, "Two trips"),
        ({}, "at least one"),
    ],
)
async def test_bad_input_names_the_fix(chat, arguments, words):
    assert words in await chat.error("update_athlete", **arguments)
