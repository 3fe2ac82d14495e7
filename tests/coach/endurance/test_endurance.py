from dataclasses import dataclass
from functools import partial

import pytest

from app.engine import connections
from app.engine.access import Account
from app.engine.connector import Connector
from app.errors import Unavailable
from app.records import fitness, recordings
from app.training.endurance.detail import Detail, Lap
from app.training.endurance.fitness import Best, DeviceFitness, Predictions
from app.training.endurance.thresholds import Threshold
from app.training.workouts import Lift, Recording, Set
from tests.training.load.workouts import TODAY, ago

RIDE = Recording(source="garmin", key="1", sport="cycling", day=TODAY, duration_s=3000, avg_power=200)


@dataclass
class Watch(Connector):
    """A source with no feed of its own, that answers with a detail or fails."""

    answer: Detail | Exception
    source, feeds = "garmin", ()

    def __post_init__(self):
        self.details = self

    async def detail(self, access, recording):
        if isinstance(self.answer, Exception):
            raise self.answer
        return self.answer


async def with_detail(chat, answer):
    person, watch = await chat.person(), Watch(answer)
    person.services.connectors["garmin"] = watch
    await connections.connect(person, "garmin", Account(id="1", name=None, secrets={"token": "t"}))
    await person.store.change(partial(recordings.store, source="garmin", recordings=[RIDE]))


async def device_says(chat, *reported, **parts):
    change = partial(fitness.store, source="garmin", fitness=DeviceFitness(**parts), reported=reported)
    await (await chat.person()).store.change(change)


async def test_a_new_ftp_does_not_rewrite_past_load(chat, clock):
    await chat.call("update_athlete", ftp=200)
    ride = (await chat.call("log_workout", sport="cycling", duration_min=60, avg_power=200, distance=30))["id"]
    clock.advance(days=1)
    changed = (await chat.call("update_athlete", test={"duration_min": 20, "avg_power": 300}))["changed"]
    assert changed == {"ftp": {"from": 200, "to": 285, "since": "2026-03-19"}}
    shown = await chat.call("get_workout", id=ride)
    assert (shown["load"], shown["pace"]) == ({"points": 100, "method": "power"}, "30.0 km/h")


async def test_zones_follow_the_thresholds_and_leave_no_gaps(chat):
    await chat.call("update_athlete", ftp=200, threshold_pace="5:00", threshold_hr=170)
    zones = (await chat.call("get_athlete"))["zones"]
    assert [each.get("to") for each in zones["power"]] == [110, 150, 180, 210, 240, 300, None]
    assert [each.get("to") for each in zones["pace"]] == ["6:15/km", "5:45/km", "5:15/km", "4:48/km", None]
    for row in (zones["power"], zones["pace"], zones["heart_rate"]["default"]):
        assert [each["from"] for each in row[1:]] == [each["to"] for each in row[:-1]]


async def test_paces_come_and_go_in_the_persons_units(chat):
    await chat.call("update_athlete", units="imperial", threshold_pace="8:03", swim_pace="1:30")
    await chat.call("update_athlete", units="metric")
    held = (await chat.call("get_athlete"))["thresholds"]
    assert (held["threshold_pace"]["value"], held["swim_pace"]["value"]) == ("5:00/km", "1:38/100m")


async def test_a_race_gives_threshold_pace(chat):
    await chat.call("update_athlete", test={"duration_min": 60, "distance": 15}, thresholds_from=str(ago(3)))
    held = (await chat.call("get_athlete"))["thresholds"]
    assert held == {"threshold_pace": {"value": "4:00/km", "since": str(ago(3)), "source": "test"}}


async def test_the_persons_ftp_outlasts_a_later_one_from_the_watch(chat, clock):
    await chat.call("update_athlete", ftp=250, thresholds_from=str(ago(5)))
    reported = Threshold(kind="ftp", figure=220, since=TODAY, source="garmin")
    await device_says(chat, reported, hr_zone_floors={"running": (95, 113, 130, 150, 170)})
    athlete = await chat.call("get_athlete")
    assert athlete["thresholds"]["ftp"]["value"] == 250
    assert athlete["zones"]["heart_rate"]["running"][1] == {"zone": 2, "from": 113, "to": 130}


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"ftp": 0}, "between 30 and 600"),
        ({"threshold_pace": "4.5"}, "M:SS"),
        ({"threshold_pace": "0:45"}, "2:29/km"),
        ({"threshold_hr": 190, "max_hr": 180}, "must be below max_hr"),
        ({"test": {"duration_min": 20}}, "either avg_power"),
        ({"test": {"duration_min": 20, "distance": 5000}}, "in km"),
        ({"ftp": 250, "test": {"duration_min": 20, "avg_power": 260}}, "not both"),
        ({"ftp": 250, "thresholds_from": "2026-04-01"}, "still to come"),
        ({"thresholds_from": "2026-03-01"}, "give one with it"),
    ],
)
async def test_a_bad_threshold_is_explained_and_saves_nothing(chat, arguments, words):
    assert words in await chat.error("update_athlete", name="Ada", **arguments)
    assert not (await chat.call("get_athlete")).keys() & {"thresholds", "name"}


async def test_laps_zones_and_the_test_within_them(chat):
    laps = [Lap(duration_s=600, avg_power=watts) for watts in (150, 258, 262, 100)]
    counted = (Lift(name="Squat", sets=(Set(reps=5),)),)
    await with_detail(chat, Detail(laps=tuple(laps), power_zone_seconds=(600, 1800), rpe=8, lifts=counted))
    shown = await chat.call("get_workout", id=RIDE.id, ftp_test_min=20)
    assert shown["laps"][1] == {"lap": 2, "time": "10:00", "avg_power": 258}
    assert (shown["power_zone_min"], shown["rpe"], shown["load"]["method"]) == ([10, 30], 8, "effort")
    assert shown["watch_exercises"] == [{"exercise": "Squat", "sets": [{"reps": 5}]}]
    assert [shown["ftp_test"][name] for name in ("ftp", "laps", "confidence")] == [247, [2, 3], "high"]


async def test_a_failing_source_costs_only_the_detail(chat):
    await with_detail(chat, Unavailable("Garmin is down."))
    shown = await chat.call("get_workout", id=RIDE.id)
    assert (shown["duration_min"], "laps" in shown) == (50, False)
    assert "Garmin is down." in shown["notices"][0]["message"]


async def test_a_run_is_no_ftp_test(chat):
    await chat.call("log_workout", sport="running", duration_min=20, avg_power=300)
    assert (await chat.call("get_workout", date=str(TODAY), ftp_test_min=20))["ftp_test"].keys() == {"note"}


async def test_records_and_predictions_from_logged_runs_alone(chat):
    id = (await chat.call("log_workout", sport="running", distance=10, duration_min=40))["id"]
    answer = await chat.call("get_personal_records")
    assert answer["distances"] == [{"race": "10k", "time": "40:00", "pace": "4:00/km", "date": str(TODAY), "id": id}]
    predicted = answer["race_predictions"]
    assert (predicted["vdot"], predicted["by_vdot"]["half_marathon"]) == (51.9, "1:28:33")
    assert predicted["by_riegel"]["marathon"] == "3:04:00"


async def test_the_watchs_records_keep_to_the_dates_asked_for(chat):
    await device_says(
        chat,
        records={"5k": Best(distance_m=5000, seconds=1200, day=ago(200))},
        predictions=Predictions(day=TODAY, seconds={"5k": 1300}),
    )
    answer = await chat.call("get_personal_records")
    assert (answer["distances"][0]["time"], answer["garmin_race_predictions"]["5k"]) == ("20:00", "21:40")
    assert "race_predictions" not in answer
    assert "distances" not in await chat.call("get_personal_records", start_date=str(ago(100)))
