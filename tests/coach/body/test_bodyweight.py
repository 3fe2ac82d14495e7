from datetime import date

import pytest

from app.records import weigh_ins
from app.training.body import WeighIn


async def from_app(chat, source, *given):
    await (await chat.person()).store.change(lambda draft: weigh_ins.store(draft, source, given))


def scale(source="garmin", key="1", day=date(2026, 3, 18), **facts):
    return WeighIn(source=source, key=key, day=day, **facts)


async def test_weigh_ins_come_back_with_their_trend_and_distance_to_the_goal(chat):
    await chat.call("update_athlete", nutrition={"goal_weight": 78})
    for day, weight, waist in (("2026-03-18", 81, 84), ("2026-03-04", 82, 86), ("2026-03-11", 81.5, 85)):
        await chat.call("log_bodyweight", date=day, weight=weight, measurements={"Waist": waist})
    answer = await chat.call("get_bodyweight")
    assert [each["delta_vs_goal"] for each in answer["entries"]] == [4, 3.5, 3]
    assert answer["trend"] == {"since": "2026-03-04", "change": -1, "average_7_days": 81, "weekly_change": -0.5}
    assert answer["composition"] == {"waist": {"latest": 84, "date": "2026-03-18", "change": -2}}
    ranged = await chat.call("get_bodyweight", end_date="2026-03-11", limit=1)
    assert (ranged["count"], ranged["latest"]["weight"], len(ranged["entries"])) == (2, 81.5, 1)


async def test_pounds_and_inches_come_back_exactly(spotter):
    chat = await spotter.join(units="imperial")
    await chat.call("log_bodyweight", weight=181.4, measurements={"left arm": 15.25})
    answer = await chat.call("get_bodyweight")
    assert answer["units"] == {"weight": "lb", "length": "in"}
    assert (answer["latest"]["weight"], answer["latest"]["measurements"]) == (181.4, {"left_arm": 15.25})


async def test_logging_a_date_again_corrects_it_and_keeps_the_rest(chat):
    first = await chat.call("log_bodyweight", weight=81, body_fat_pct=18)
    assert (await chat.call("log_bodyweight", weight=81, body_fat_pct=18))["status"] == "repeated"
    second = await chat.call("log_bodyweight", weight=80)
    assert (second["id"], second["was"]["weight"]) == (first["id"], 81)
    [entry] = (await chat.call("get_bodyweight"))["entries"]
    assert (entry["weight"], entry["body_fat_pct"]) == (80, 18)


@pytest.mark.parametrize(
    ("entry", "hint"),
    [
        ({}, "Nothing to log"),
        ({"weight": -80}, "greater than 0"),
        ({"weight": 800}, "20 to 400 kg"),
        ({"weight": 80, "lean_mass": 90}, "under body weight"),
        ({"weight": 80, "body_fat_pct": 0.18}, "body_fat_pct"),
        ({"weight": 80, "date": "2026-03-19"}, "still to come"),
        ({"weight": 80, "measurements": {"wast": 80}}, "waist"),
        ({"weight": 80, "measurements": {"waist": 820}}, "10 to 300 cm"),
        ({"weight": 80, "to": "garmin"}, 'to="spotter"'),
    ],
)
async def test_a_bad_weigh_in_names_its_fix_and_saves_nothing(chat, entry, hint):
    assert hint in await chat.error("log_bodyweight", **entry)
    assert (await chat.call("get_bodyweight"))["count"] == 0


async def test_pounds_given_as_kilograms_draw_a_warning(chat):
    await chat.call("log_bodyweight", weight=80, date="2026-03-10")
    preview = await chat.call("log_bodyweight", weight=176, dry_run=True)
    assert preview["findings"][0]["code"] == "large_change"
    assert (await chat.call("get_bodyweight"))["count"] == 1


async def test_a_weigh_in_known_twice_counts_once_and_stays_deleted(chat):
    ours = await chat.call("log_bodyweight", weight=80)
    copy, evening = scale(weight_kg=80.02, body_fat_pct=17), scale(key="2", weight_kg=81.3)
    await from_app(chat, "garmin", copy, evening)
    both, _ = (await chat.call("get_bodyweight"))["entries"]
    assert (both["id"], both["body_fat_pct"], both["sources"]) == (ours["id"], 17, ["garmin", "spotter"])
    deleted = await chat.call("delete_item", id=copy.id, dry_run=False)
    assert (deleted["removed"], deleted["hidden"]) == (["spotter"], ["garmin"])
    await from_app(chat, "garmin", copy)
    assert [each["weight"] for each in (await chat.call("get_bodyweight"))["entries"]] == [81.3]
    assert "No weigh-in has this id" in await chat.error("delete_item", id=ours["id"])


async def test_a_source_can_move_a_weigh_in_to_another_year_and_be_forgotten(chat):
    await chat.call("log_bodyweight", weight=80)
    await from_app(chat, "garmin", scale(weight_kg=85))
    await from_app(chat, "garmin", scale(weight_kg=85, day=date(2025, 12, 31)))
    assert [each["date"] for each in (await chat.call("get_bodyweight"))["entries"]] == ["2025-12-31", "2026-03-18"]
    await (await chat.person()).store.change(lambda draft: weigh_ins.forget(draft, "garmin"))
    assert (await chat.call("get_bodyweight"))["count"] == 1
