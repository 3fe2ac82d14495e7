import json

import pytest

from app.engine.connections import connect
from app.providers.fields import dig
from tests.holes import with_holes
from tests.providers.garmin.conftest import TODAY, told
from tests.standins.garmin import fit, run, weigh_in


@pytest.fixture(autouse=True)
def a_runner(ana):
    ana.fitness = fit(TODAY)
    ana.add(run("2026-03-17 07:00", averageHR=150))


async def device(chat):
    return (await chat.call("get_training_load")).get("garmin", {})


async def test_status_records_and_predictions_reach_the_tools(chat):
    shown, records = await device(chat), await chat.call("get_personal_records")
    assert (shown["training_status"], shown["acute_load"]) == ("productive", 420)
    assert "51.3" in json.dumps(shown)
    assert (records["distances"][0]["time"], records["garmin_race_predictions"]["5k"]) == ("22:00", "21:30")
    assert records["longest"]["running"]["distance"] == 24


async def test_a_null_or_absent_block_costs_only_its_own_figures(world, ana):
    whole = ana.fitness.status
    device_row = ("mostRecentTrainingStatus", "latestTrainingStatusData", "31")
    for body in [each for each in with_holes(whole) if _lacks_a_block(each, whole)]:
        member = world.garmin.add_account(f"runner{len(world.garmin.members)}@example.org", activities=ana.activities)
        member.fitness.status = body
        account = await world.spotter.services.connectors["garmin"].api.sign_in_with_tokens(
            world.garmin.tokens_for(member), member.domain
        )
        chat = await world.join()
        await connect(await chat.person(), "garmin", account)
        result = await chat.call("get_training_load")
        shown = result.get("garmin", {})
        assert shown.get("acute_load") == (420 if dig(body, *device_row, "acuteTrainingLoadDTO") else None)
        assert ("51.3" in json.dumps(shown)) == bool(dig(body, "mostRecentVO2Max", "generic"))
        assert (0 in shown.values(), told(result)) == (False, "")


def _lacks_a_block(body, whole):
    blocks = {key: each for key, each in whole.items() if isinstance(each, dict)}
    return any(body.get(key) is None or _lacks_a_block(body[key], each) for key, each in blocks.items())


async def test_a_part_that_fails_is_named_and_tried_again(world, chat, later):
    world.garmin.fail("/personalrecord-service/")
    result = await chat.call("get_personal_records")
    assert ("missing: records." in told(result), result["garmin_race_predictions"]["5k"]) == (True, "21:30")
    world.garmin.recover()
    await later()
    result = await chat.call("get_personal_records")
    assert (result["distances"][0]["time"], told(result)) == ("22:00", "")


async def test_a_failing_status_erases_nothing(world, chat, later):
    await device(chat)
    await later()
    world.garmin.fail("/trainingstatus/")
    result = await chat.call("get_training_load")
    assert (result["garmin"]["acute_load"], "missing: training status." in told(result)) == (420, True)


async def test_a_call_waits_only_for_the_status_and_the_rest_follows_hourly(world, chat, ana, later):
    await device(chat)
    await later(hours=1)
    ana.fitness.predictions["time5K"] = 1200
    hold = world.garmin.hold("/racepredictions/")
    assert (await chat.call("get_personal_records"))["garmin_race_predictions"]["5k"] == "21:30"
    hold.release()
    await world.settle()
    assert (await chat.call("get_personal_records"))["garmin_race_predictions"]["5k"] == "20:00"


async def test_weigh_ins_arrive_and_deleted_ones_go(world, chat, ana, later):
    ana.weigh_ins += [weigh_in("2024-01-05 07:00", 75), weigh_in("2026-03-01 07:00", 72, bodyFat=18.5)]
    ana.weigh_ins += [weigh_in("2026-03-10 07:00", 27)]
    assert [each["weight"] for each in (await chat.call("get_bodyweight"))["entries"]] == [75, 72, 27]
    ana.weigh_ins.pop()
    await later()
    result = await chat.call("get_bodyweight")
    assert ([each["weight"] for each in result["entries"]], result["latest"]["body_fat_pct"]) == ([75, 72], 18.5)
    assert len(world.garmin.calls("/weight-service/")) == 1


@pytest.mark.parametrize(("status", "body"), [(500, None), (204, None), (200, {"dailyWeightSummaries": None})])
async def test_a_reply_without_weigh_ins_deletes_none(world, chat, ana, later, status, body):
    ana.weigh_ins.append(weigh_in("2026-03-17 07:00", 72))
    await chat.call("get_bodyweight")
    await later()
    world.garmin.fail("/weight-service/", status, body)
    assert (await chat.call("get_bodyweight"))["latest"]["weight"] == 72


@pytest.mark.parametrize(
    ("name", "own", "none", "device"), [("ftp", 260, 0, 240), ("threshold_pace", "5:00", "0", "4:46/km")]
)
async def test_a_persons_threshold_can_be_handed_back_to_the_device(chat, name, own, none, device):
    async def holding():
        return (await chat.call("get_athlete"))["thresholds"][name]

    await chat.call("get_training_load")
    await chat.call("update_athlete", **{name: own})
    assert (await holding())["note"] == f"Their device says {device}. To follow it from now on, set this to 0."
    assert (await chat.call("update_athlete", **{name: none}))["changed"][name]["to"] == device
    assert await holding() == {"value": device, "since": str(TODAY), "source": "garmin"}


@pytest.mark.parametrize(
    ("code", "phrase", "status"),
    [(3, None, "overreaching"), (7, "STRAINED_3", "strained"), (99, "PEAKING", "peaking"), (4, "NO_STATUS_2", None)],
)
async def test_the_status_goes_by_its_phrase_or_else_its_code(chat, ana, code, phrase, status):
    row = dig(ana.fitness.status, "mostRecentTrainingStatus", "latestTrainingStatusData", "31")
    row.update(trainingStatus=code, trainingStatusFeedbackPhrase=phrase)
    assert (await device(chat)).get("training_status") == status


@pytest.mark.parametrize("row", [{"heartRate": 163}, {"hearRate": 163}, {"heartRate": None, "hearRate": 163}])
async def test_the_threshold_heart_rate_is_read_in_either_spelling(chat, ana, row):
    ana.fitness.lactate_threshold = [row]
    await chat.call("sync_sources")
    assert "163" in json.dumps(await chat.call("get_athlete"))
