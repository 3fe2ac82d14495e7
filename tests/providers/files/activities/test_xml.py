from datetime import timedelta

import pytest

from tests.activity_files import START, gpx, gpx_file, gpx_points, tcx, tcx_activity, tcx_file
from tests.providers.files.activities.reading import read, recording, recordings

HOUR = timedelta(hours=1)


def track(*segments):
    return gpx_file(f"<trk>{''.join(f'<trkseg>{each}</trkseg>' for each in segments)}</trk>")


@pytest.mark.parametrize("data", [tcx(), gpx()], ids=["tcx", "gpx"])
@pytest.mark.parametrize(
    "saved",
    [
        lambda data: b"          " + data,
        lambda data: b"\xef\xbb\xbf\r\n" + data,
        lambda data: data.decode().replace("UTF-8", "UTF-16").encode("utf-16"),
        lambda data: data.partition(b"\n")[2],
        lambda data: data.replace(b"><", b">\r\n\t<"),
        lambda data: data.replace(b":00Z", b":00.000+00:00").replace(b":30Z", b":30"),
    ],
    ids=["spaces", "byte-order mark", "utf-16", "no declaration", "indented", "other times"],
)
def test_a_file_reads_the_same_however_it_was_saved(data, saved):
    assert recording(saved(data)) == recording(data)


def test_a_tcx_starts_with_its_first_lap_and_sums_its_laps():
    start = START + timedelta(seconds=42)
    second = tcx_activity(start + HOUR, duration_s=600, distance_m=2000, avg_hr=170).partition("</Id>")[2]
    author = "<Author><Build><Time>Jan 1 2010, 10:00:00</Time></Build></Author>"
    laps = tcx_activity(start, sport="BIKING").replace("</Activity>", second.replace("Active", "Resting"))

    [file] = read(tcx_file(f"<Activities>{laps}</Activities>{author}"))

    [activity] = file.activities
    ride = activity.recording
    assert (ride.key, ride.sport, ride.day) == ("tcx:2026-03-10T07:00:42", "cycling", None)
    assert (ride.duration_s, ride.distance_m, ride.avg_hr, ride.calories) == (2400, 7000, 155, 600)
    assert [(lap.duration_s, lap.kind) for lap in activity.detail.laps] == [(1800, None), (600, "rest")]


def test_a_tcx_takes_from_its_points_what_its_laps_lack():
    watts = b"<Extensions><TPX><Watts>200</Watts></TPX></Extensions></Trackpoint>"
    data = tcx(sport="Other").replace(b"AverageHeartRateBpm", b"Unused").replace(b"</Trackpoint>", watts)

    found = recording(data)

    assert (found.sport, found.avg_hr, found.avg_power) == ("other", 150, 200)


def test_activities_are_workouts_unless_a_multisport_session_holds_them():
    ride, run = tcx_activity(sport="Biking"), tcx_activity(START + HOUR)
    change = f'<Transition StartTime="{START + HOUR / 2:%FT%TZ}"><TotalTimeSeconds>60</TotalTimeSeconds></Transition>'
    legs = f"<MultiSportSession><FirstSport>{ride}</FirstSport><NextSport>{change}{run}</NextSport></MultiSportSession>"

    brick = recording(tcx_file(f"<Activities>{legs}</Activities>"))

    assert [each.sport for each in recordings(tcx_file(f"<Activities>{ride}{run}</Activities>"))] == [
        "cycling",
        "running",
    ]
    assert (brick.duration_s, [leg.sport for leg in brick.legs]) == (3660, ["cycling", "running"])


def test_a_gpx_is_measured_from_its_points():
    run = recording(gpx().replace(b"<trk>", b"<metadata><time>2026-03-17T00:00:00Z</time></metadata><trk>"))

    assert (run.instant, run.name, run.sport) == (START, "Morning run", "running")
    assert (run.duration_s, run.avg_hr, run.elevation_gain_m) == (1800, 150, None)
    assert run.distance_m == pytest.approx(5000, abs=1)


def test_a_pause_is_a_long_step_or_a_new_segment():
    first, after_a_rest = gpx_points(distance_m=0), gpx_points(START + HOUR, distance_m=0)
    soon = gpx_points(START + timedelta(seconds=1840))

    assert recording(track(first + after_a_rest)).duration_s == 3600
    assert recording(track(first + soon)).duration_s == 3640
    assert recording(track(gpx_points(), soon)).duration_s == 3600
    assert recording(track(gpx_points(), soon)).distance_m == pytest.approx(10_000, abs=1)


def test_a_point_out_of_time_or_without_a_fix_adds_nothing():
    data = gpx(points=361).replace(b"07:10:00Z", b"07:09:52Z").replace(b"2026-03-10T07:20:00", b"2001-01-01T00:00:00")
    lost = data.replace(b"<trkseg>", b'<trkseg><trkpt lat="0" lon="0"/><trkpt lat="x"/>')

    assert recording(lost).duration_s == 1790
    assert recording(lost).distance_m == pytest.approx(5000, abs=1)


@pytest.mark.parametrize(
    ("written", "sport"),
    [("Running", "running"), ("road_biking", "cycling"), ("Trail Run", "trail_running"), ("9", "running"),
     ("1", "cycling"), ("unknown", "other"), ("", "other"), ("motorcycling", "other")],
)  # fmt: skip
def test_the_sport_of_a_gpx_is_never_guessed(written, sport):
    assert recording(gpx(sport=written)).sport == sport


@pytest.mark.parametrize(
    ("data", "outcome", "cause"),
    [
        (gpx_file('<trk><trkseg><trkpt lat="1" lon="2"/></trkseg></trk>'), "no_workout", "without times"),
        (gpx_file(f"<rte>{gpx_points().replace('trkpt', 'rtept')}</rte>"), "no_workout", "a route"),
        (tcx().replace(b"Activities", b"Courses").replace(b"Activity", b"Course"), "no_workout", "a course"),
        (b'<?xml version="1.0"?><html/>', "no_workout", "not a FIT, TCX or GPX"),
        (gpx()[:-200], "unreadable", "cut short"),
        (gpx().replace(b' xmlns:x="urn:example:x"', b""), "unreadable", "damaged"),
        (tcx().replace(b"UTF-8", b"no-such"), "unreadable", "damaged"),
        (gpx_file("<a>" * 100_000), "unreadable", "damaged"),
        (b'<?xml version="1.0"?><!DOCTYPE gpx [<!ENTITY a "b">]><gpx>&a;</gpx>', "unreadable", "DOCTYPE"),
        (gpx(start=START.replace(year=1970)), "unreadable", "clock was not set"),
    ],
    ids=["no times", "route", "course", "html", "cut", "prefix", "encoding", "deep", "entity", "clock"],
)
def test_what_is_no_workout_says_why(data, outcome, cause):
    [file] = read(data)

    assert (file.outcome, file.activities) == (outcome, ())
    assert cause in file.reason


def test_a_tcx_whose_laps_have_no_start_begins_with_its_first_point():
    assert recording(tcx().replace(b"StartTime=", b"Other=")) == recording(tcx())


def test_a_tcx_in_which_nothing_was_recorded_is_not_called_a_course():
    [file] = read(tcx(duration_s=0, distance_m=0, points=0))

    assert (file.outcome, "no time and no distance" in file.reason) == ("unreadable", True)
