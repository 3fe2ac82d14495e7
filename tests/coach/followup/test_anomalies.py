import pytest

from app.vault.records import Record
from tests.coach.followup.athlete import day, did, loosen, plan, planned, raised, snapshot
from tests.harness import Chat, running
from tests.standins.garmin.activities import run

CALF_RAISES = [{"exercise": "standing calf raise", "sets": [{"weight": 40, "reps": 10}]}]


@pytest.fixture
async def missed(chat, clock):
    await plan(chat, planned(0))
    clock.advance(days=1)
    [anomaly] = (await snapshot(chat))["anomalies"]
    return anomaly["id"]


async def remembered(chat):
    return (await chat.call("get_coach_memory", kind="anomalies")).get("anomalies", [])


@pytest.mark.parametrize(
    ("done", "expected"),
    [
        ([(0, "running", 30)], []),
        ([(0, "trail_running", 39)], []),
        ([(0, "running", 21)], []),
        ([(1, "running", 30)], []),
        ([(0, "running", 30), (1, "walking", 60), (2, "cycling", 10)], []),
        ([], [(0, "missed")]),
        ([(0, "cycling", 30)], [(0, "different_sport")]),
        ([(0, "running", 20)], [(0, "duration_off")]),
        ([(0, "running", 45)], [(0, "duration_off")]),
        ([(0, "running", 30), (1, "cycling", 60)], [(1, "rest_day")]),
        ([(0, "running", 30), (2, "cycling", 60)], [(2, "unplanned")]),
        ([(-1, "cycling", 60), (0, "running", 30), (5, "cycling", 60)], []),
    ],
)
async def test_what_counts_as_an_anomaly(chat, clock, done, expected):
    await plan(chat, planned(0), planned(1, "rest"))
    clock.advance(days=6)
    for each in done:
        await did(chat, *each)
    assert await raised(chat) == [(day(offset), kind) for offset, kind in expected]


async def test_a_healthy_person_without_a_plan_has_none(chat):
    for offset, sport in enumerate(["running", "cycling", "strength", "tennis"], -4):
        await did(chat, offset, sport)
    assert await raised(chat) == []


async def test_a_sport_that_is_never_planned_is_their_own_affair(chat, clock):
    for offset in (-9, -5, 0):
        await did(chat, offset, "strength")
    await plan(chat, planned(0))
    assert await raised(chat) == []


async def test_a_run_is_not_missed_before_the_persons_day_is_over(spotter, clock):
    chat = await spotter.join(timezone="Pacific/Honolulu")
    await plan(chat, planned(0))
    clock.advance(hours=20, minutes=50)  # 22:50 there, and the next day in UTC
    assert await raised(chat) == []
    clock.advance(hours=2)
    assert await raised(chat) == [(day(0), "missed")]


async def test_it_goes_open_asked_resolved_under_one_id(chat, clock, missed):
    assert (await snapshot(chat))["brief"][-1].endswith("to ask about: 1.")
    await chat.call("remember", id=missed, status="asked")
    clock.advance(days=1)
    seen = await snapshot(chat)
    assert [(each["id"], each["state"]) for each in seen["anomalies"]] == [(missed, "asked")]
    assert "to ask about" not in " ".join(seen["brief"])
    await chat.call("remember", id=missed, text="Late meeting")
    await chat.call("remember", id=missed, status="asked")
    assert await raised(chat) == []
    assert [(each["state"], each["answer"]) for each in await remembered(chat)] == [("resolved", "Late meeting")]


async def test_a_late_log_closes_it(chat, missed):
    await chat.call("remember", id=missed, status="asked")
    await did(chat, 0)
    assert await raised(chat) == []
    assert [(each["state"], each["closed_by"]) for each in await remembered(chat)] == [("resolved", "later_data")]


async def test_an_old_one_leaves_the_snapshot_and_then_lapses(chat, clock, missed):
    await chat.call("remember", id=missed, status="asked")
    clock.advance(days=13)
    assert (await raised(chat), (await remembered(chat))[0]["state"]) == ([], "asked")
    clock.advance(days=14)
    assert (await remembered(chat))[0]["closed_by"] == "age"


async def test_deleting_the_answer_opens_it_again(chat, missed):
    assert "remember" in await chat.error("delete_item", id=missed)
    await chat.call("remember", id=missed, text="Private")
    await chat.call("delete_item", id=missed, dry_run=False)
    assert [(each["state"], "answer" in each) for each in await remembered(chat)] == [("open", False)]


async def test_resolving_takes_their_words_and_their_own_id(spotter, chat, missed):
    assert "own answer" in await chat.error("remember", id=missed, status="resolved")
    assert "No anomaly has this id" in await (await spotter.join()).error("remember", id=missed, text="Mine")


async def test_nothing_is_missed_until_the_source_has_synced_since(world, clock):
    member = world.garmin.add_account()
    chat = await world.join(garmin=member)
    await plan(chat, planned(0))
    await world.settle()
    clock.advance(days=1)
    world.garmin.fail("activitylist")
    assert await raised(chat) == []
    world.garmin.recover()
    clock.advance(hours=1)
    assert await raised(chat) == [(day(0), "missed")]
    member.add(run(f"{day(0)}T17:00:00"))
    assert "anomalies" not in await snapshot(chat, refresh=True)


async def test_a_run_that_an_injury_blocked_is_no_miss_even_after_recovery(chat, clock):
    await plan(chat, planned(1), planned(4))
    injury = await chat.call("save_injury", region="achilles", severity="moderate")
    clock.advance(days=3)
    assert await raised(chat) == []
    await loosen(chat, id=injury["id"], status="resolved")
    clock.advance(days=2)
    assert await raised(chat) == [(day(4), "missed")]
    report = await chat.call("get_compliance_report")
    assert (report["totals"], report["adherence"]["due"]) == ({"excused": 1, "missed": 1}, 1)


async def test_resting_when_ill_is_no_miss(chat, clock):
    await plan(chat, planned(0))
    await chat.call("check_in", ill=True)
    clock.advance(days=1)
    assert await raised(chat) == []


@pytest.mark.parametrize(
    ("severity", "workout", "breach"),
    [
        ("moderate", {"sport": "running"}, True),
        ("moderate", {"sport": "strength", "exercises": CALF_RAISES}, True),
        ("moderate", {"sport": "strength"}, False),
        ("moderate", {"sport": "swimming"}, False),
        ("mild", {"sport": "running"}, False),
        ("mild", {"sport": "running", "minutes": 60}, True),
        ("mild", {"sport": "running", "rpe": 8}, True),
    ],
)
async def test_training_against_an_injury_is_raised_without_any_plan(chat, clock, severity, workout, breach):
    await did(chat, 0)  # may be the run that caused it
    await chat.call("save_injury", region="achilles", severity=severity)
    clock.advance(days=2)
    await did(chat, 2, **workout)
    assert await raised(chat) == [(day(2), "against_restriction")] * breach


async def test_a_worsening_does_not_condemn_what_was_allowed_then(chat, clock):
    injury = await chat.call("save_injury", region="achilles", severity="mild")
    clock.advance(days=2)
    await did(chat, 1)
    await chat.call("save_injury", id=injury["id"], severity="severe")
    assert await raised(chat) == []


async def test_reading_anomalies_stores_nothing(chat, missed):
    store = (await chat.person()).store
    await did(chat, 1, "cycling")
    before = sorted(await store.everything())
    for tool in ("get_coaching_snapshot", "get_compliance_report", "get_coach_memory"):
        assert len((await chat.call(tool))["anomalies"]) == 2
    assert sorted(await store.everything()) == before


async def test_a_damaged_month_is_named_and_makes_no_miss(tmp_path, clock):
    async with running(clock, data_dir=tmp_path) as spotter:
        chat = await spotter.join()
        await plan(chat, planned(0))
        await did(chat, 0)

        async def spoil(draft):
            draft.put(Record("history/spotter/2026-03", str), "not workouts")

        await (await chat.person()).store.change(spoil)
    clock.advance(days=1)
    async with running(clock, data_dir=tmp_path) as restarted:
        seen = await snapshot(Chat(restarted, chat.key))
    assert [each["state"] for each in seen["notices"]] == ["damaged"]
    assert not {"anomalies", "onboarding"} & seen.keys()
