"""Invented FIT, TCX and GPX files, and synthetic account exports in the shapes that the notes describe."""

import csv
import gzip
import io
import json
import struct
import zipfile
from datetime import UTC, datetime, timedelta

from fitdecode.profile import MESSAGE_TYPES
from fitdecode.utils import compute_crc

START = datetime(2026, 3, 10, 7, 0, tzinfo=UTC)
LATITUDE, LONGITUDE = 48.123456, 11.654321
_METRES_PER_DEGREE = 111_195
_FIT_EPOCH = datetime(1989, 12, 31, tzinfo=UTC)
_MESSAGES = {each.name: each for each in MESSAGE_TYPES.values()}


def fit_file(*messages):
    """Each message is a name and its fields, in SI units and with datetimes."""
    body, defined = bytearray(), None
    for name, values in messages:
        kind = _MESSAGES[name]
        by_name = {each.name: each for each in kind.fields.values()}
        packed = [(by_name[key], _pack(by_name[key], each)) for key, each in values.items() if each is not None]
        definition = struct.pack("<BBBHB", 0x40, 0, 0, kind.mesg_num, len(packed)) + b"".join(
            bytes((field.def_num, len(data), field.base_type.identifier)) for field, data in packed
        )
        body += (b"" if definition == defined else definition) + b"\x00" + b"".join(data for _, data in packed)
        defined = definition
    whole = struct.pack("<BBHI4s", 12, 0x20, 2100, len(body), b".FIT") + body
    return whole + struct.pack("<H", compute_crc(whole))


def _pack(field, value):
    if isinstance(value, tuple):
        return b"".join(_pack(field, each) for each in value)
    if isinstance(value, datetime):
        value = (value - _FIT_EPOCH).total_seconds()
    elif isinstance(value, str):
        value = next(code for code, name in field.type.enum.items() if name == value)
    return struct.pack(f"<{field.base_type.fmt}", round((value + (field.offset or 0)) * (field.scale or 1)))


def file_id(kind="activity"):
    return "file_id", {"type": kind, "manufacturer": "garmin", "serial_number": 987654321}


def session(start=START, sport="running", duration_s=1800, distance_m=5000, avg_hr=150, **more):
    totals = {"total_timer_time": duration_s, "total_elapsed_time": duration_s, "total_distance": distance_m}
    return "session", {"start_time": start, "sport": sport, **totals, "avg_heart_rate": avg_hr, **more}


def lap(start=START, duration_s=1800, distance_m=5000, **more):
    return "lap", {"start_time": start, "total_timer_time": duration_s, "total_distance": distance_m, **more}


def fit_points(start=START, duration_s=1800, distance_m=5000, heart_rate=150, count=31):
    return [
        (
            "record",
            {
                "timestamp": time,
                "position_lat": latitude * 2**31 / 180,
                "position_long": LONGITUDE * 2**31 / 180,
                "distance": metres,
                "heart_rate": heart_rate,
            },
        )
        for time, metres, latitude in _along(start, duration_s, distance_m, count)
    ]


def fit(start=START, sport="running", duration_s=1800, distance_m=5000, avg_hr=150, records=31, **more):
    """`utc_offset_h` adds local time, `laps` is their number, `sets` are `fit_set`s; the rest go into the session."""
    offset_h, laps, sets = more.pop("utc_offset_h", None), more.pop("laps", 1), more.pop("sets", ())
    each_s, end = duration_s / (laps or 1), start + timedelta(seconds=duration_s)
    return fit_file(
        file_id(),
        *fit_points(start, duration_s, distance_m, avg_hr, records),
        *sets,
        *(lap(start + timedelta(seconds=each_s * at), each_s, distance_m and distance_m / laps) for at in range(laps)),
        session(start, sport, duration_s, distance_m, avg_hr, **more),
        ("activity", {"timestamp": end, "local_timestamp": offset_h and end + timedelta(hours=offset_h)}),
    )


def fit_set(category="squat", reps=5, weight_kg=60, set_type="active", **more):
    return "set", {"set_type": set_type, "category": category, "repetitions": reps, "weight": weight_kg, **more}


def monitoring_fit(number=0):
    steps = [("monitoring", {"timestamp": START + timedelta(minutes=at), "cycles": number + at}) for at in range(20)]
    return fit_file(file_id("monitoring_b"), *steps)


def tcx_activity(start=START, sport="Running", duration_s=1800, distance_m=5000, avg_hr=150, points=31):
    track = "".join(
        f"<Trackpoint><Time>{_iso(time)}</Time><Position><LatitudeDegrees>{latitude:.6f}</LatitudeDegrees>"
        f"<LongitudeDegrees>{LONGITUDE}</LongitudeDegrees></Position><DistanceMeters>{metres}</DistanceMeters>"
        f"<HeartRateBpm><Value>{avg_hr}</Value></HeartRateBpm></Trackpoint>"
        for time, metres, latitude in _along(start, duration_s, distance_m, points)
    )
    return (
        f'<Activity Sport="{sport}"><Id>{_iso(start.replace(second=0))}</Id><Lap StartTime="{_iso(start)}">'
        f"<TotalTimeSeconds>{duration_s}</TotalTimeSeconds><DistanceMeters>{distance_m}</DistanceMeters>"
        f"<Calories>300</Calories><AverageHeartRateBpm><Value>{avg_hr}</Value></AverageHeartRateBpm>"
        f"<Intensity>Active</Intensity><Track>{track}</Track></Lap></Activity>"
    )


def tcx_file(inside):
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<TrainingCenterDatabase xmlns="urn:example:tcx">{inside}</TrainingCenterDatabase>'
    ).encode()


def tcx(**activity):
    return tcx_file(f"<Activities>{tcx_activity(**activity)}</Activities>")


def gpx_points(start=START, duration_s=1800, distance_m=5000, avg_hr=150, points=61):
    return "".join(
        f'<trkpt lat="{latitude:.6f}" lon="{LONGITUDE}"><time>{_iso(time)}</time>'
        f"<extensions><x:TrackPointExtension><x:hr>{avg_hr}</x:hr></x:TrackPointExtension></extensions></trkpt>"
        for time, _, latitude in _along(start, duration_s, distance_m, points)
    )


def gpx_file(inside):
    return f'<?xml version="1.0"?>\n<gpx xmlns="urn:example:gpx" xmlns:x="urn:example:x">{inside}</gpx>'.encode()


def gpx(sport="running", name="Morning run", **points):
    return gpx_file(f"<trk><name>{name}</name><type>{sport}</type><trkseg>{gpx_points(**points)}</trkseg></trk>")


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", compression) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return out.getvalue()


def garmin_summary(start=START, name="Morning run", type_key="running", duration_s=1800, distance_m=5000, **more):
    epoch_ms = start.timestamp() * 1000
    return {
        "activityId": int(epoch_ms) // 1000,
        "name": name,
        "activityType": type_key,
        "startTimeGmt": epoch_ms,
        "startTimeLocal": epoch_ms + 3_600_000,
        "duration": duration_s * 1000,
        "elapsedDuration": duration_s * 1000,
        "distance": distance_m * 100,
        **more,
    }


def garmin_export(files=(), summaries=(), monitoring=0):
    """`files` are the activities' bytes, among so many `monitoring` files."""
    uploaded = [*files, *map(monitoring_fit, range(monitoring))]
    return zipped(
        {
            "DI_CONNECT/DI-Connect-Uploaded-Files/UploadedFiles_0-_Part1.zip": zipped(
                {f"runner@example.org_{number}.fit": data for number, data in enumerate(uploaded)}
            ),
            "DI_CONNECT/DI-Connect-Fitness/runner@example.org_0_summarizedActivities.json": json.dumps(
                [{"summarizedActivitiesExport": list(summaries)}]
            ),
        }
    )


def strava_row(date="Mar 10, 2026, 7:00:00 AM", name="Lunch run", sport="Run", file="", **by_column):
    row = [""] * 34
    row[0:4], row[6], row[12] = ("1", date, name, sport), "5.00", file
    row[15:18], row[20], row[30:32] = ("1900.0", "1800.0", "5000.5"), "40.0", ("170.0", "150.0")
    for column, cell in by_column.items():
        row[int(column.removeprefix("c"))] = cell
    return row


def strava_list(*rows, delimiter=",", heart_rate="Average Heart Rate"):
    out = io.StringIO()
    header = [heart_rate if column == 31 else f"Column {column}" for column in range(34)]
    csv.writer(out, delimiter=delimiter).writerows([header, *rows])
    return out.getvalue()


def strava_export(listed, files, folder=""):
    packed = {f"{folder}activities/{name}.gz": gzip.compress(data) for name, data in files.items()}
    return zipped({**packed, f"{folder}routes/1.gpx": gpx(name="A saved route"), f"{folder}activities.csv": listed})


def _along(start, duration_s, distance_m, count):
    """The time, distance and latitude of each point of a line due north."""
    for at in range(count):
        share = at / max(count - 1, 1)
        metres = (distance_m or 0) * share
        yield start + timedelta(seconds=round(duration_s * share)), metres, LATITUDE + metres / _METRES_PER_DEGREE


def _iso(time):
    return f"{time:%Y-%m-%dT%H:%M:%S}Z"
