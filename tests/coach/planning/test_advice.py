"""The week's brief never advises what the gate would refuse."""

import random

import pytest

from tests.coach.planning.builders import have_run, on, plan, workout


async def setback(chat, kind):
    if kind == "injury":
        await chat.call("save_injury", region="calf", side="left", severity="mild")
    elif kind:
        await chat.call("check_in", date=on(-1), **{kind: True})


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("kind", [None, "injury", "fever", "ill"])
async def test_what_the_brief_advises_passes(chat, kind, seed):
    dice = random.Random(seed)
    latest, km = dice.choice([1, 2, 16]), dice.choice([2, 6, 15])
    await have_run(chat, {-n: km * dice.uniform(0.5, 1.5) for n in range(latest, latest + 40, dice.choice([2, 3, 7]))})
    await chat.call(
        "save_race", name="Race", date=on(dice.randint(40, 120)), sport="running", distance=dice.choice([10, 42.2])
    )
    await setback(chat, kind)
    brief = await chat.call("get_week_brief", start_date=on(dice.choice([0, 7])))
    [running] = brief["sports"]
    free = [each["date"] for each in brief["days"] if each["free"] and each["date"] > on(0)]
    effort = running.get("effort_up_to", "easy")
    sizes = [running["longest_warns_over"], *({"duration_min": each} for each in brief.get("long_workout_min", ()))]
    for size in sizes:
        saved = await plan(chat, workout(0, intensity=effort, **size) | {"date": dice.choice(free)}, dry_run=True)
        assert saved["status"] == "dry_run"
        assert not any(each["code"].startswith("return") for each in saved.get("findings", ()))


async def test_the_brief_shows_a_return_and_what_the_person_said(chat):
    await have_run(chat, {-n: 8 for n in range(3, 30, 2)})
    await chat.call("update_athlete", goals="A first half marathon", notes="asthma")
    await chat.call("save_race", name="Half", date=on(70), sport="running", distance=21.1)
    await chat.call("check_in", date=on(-1), fever=True)
    brief = await chat.call("get_week_brief")
    [running] = brief["sports"]
    assert brief["athlete"] == {"goals": "A first half marathon", "notes": "asthma"}
    assert (brief["returning"][0]["cause"], "key_workouts" in brief) == ("fever", False)
    assert [(each["return_stage"], each["free"]) for each in brief["days"]] == [
        (1, False),
        (1, True),
        (2, True),
        (2, True),
        (3, True),
    ]
    assert (running["longest_warns_over"], running["longest_refused_over"]) == (
        {"duration_min": 30},
        {"duration_min": 60},
    )
    assert (running["effort_up_to"], running["target"]["duration_min"]) == ("easy", 90)


@pytest.mark.parametrize("kind", [None, "injury", "fever"])
async def test_a_taper_keeps_its_intensity_only_without_a_setback(chat, kind):
    await have_run(chat, {-n: 8 for n in range(3, 30, 2)})
    await chat.call("save_race", name="10k", date=on(3), sport="running", distance=10)
    await setback(chat, kind)
    brief = await chat.call("get_week_brief")
    assert (brief["phase"], "keep the intensity" in brief["volume"]) == ("taper", kind is None)


@pytest.mark.parametrize(("last_ride", "builds"), [(-20, False), (-60, True)])
async def test_a_sport_that_was_given_up_holds_back_no_other(chat, last_ride, builds):
    await have_run(chat, {-n: 8 for n in range(2, 90, 2)})
    for back in range(0, 12, 3):
        await chat.call("log_workout", sport="cycling", date=on(last_ride - back), duration_min=40)
    await chat.call("check_in", feeling="good", sleep_hours=8)
    brief = await chat.call("get_week_brief")
    assert [each["sport"] for each in brief["returning"]] == ["cycling"]
    assert any("target_up_to" in each for each in brief["sports"]) == builds
