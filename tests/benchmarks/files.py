"""Large files to upload."""

from datetime import datetime, timedelta

from tests.activity_files import START, file_id, fit_file, fit_points, garmin_export, garmin_summary, lap, session


def fitbod_export(rows, latest="2026-01-01 18:00"):
    """A Fitbod export of 20 sets a workout and up to two workouts a day."""
    lifts = ("Back Squat", "Barbell Bench Press", "Dumbbell Row", "Deadlift", "Lat Pulldown")
    lines = ["Date,Exercise,Reps,Weight(kg),Duration(s),Distance(m),Incline,Resistance,isWarmup,Note,multiplier"]
    for row in range(rows):
        start = datetime.fromisoformat(latest) - timedelta(hours=12 * (row // 20))
        lines.append(
            f"{start} +0000,{lifts[row % 20 // 4]}, {5 + row % 7},{20 + row % 61 * 2.5},0.0,0.0,0.0,0.0,false,, 1.0"
        )
    return "\n".join(lines).encode()


def _runs(count):
    """The starts and files of runs of an hour and ten laps, one a day. All share one track, which is slow to write."""
    track = fit_file(*fit_points(START, 3600, 10_000, count=1800))[12:-2]
    for start in (START - timedelta(days=back) for back in range(count)):
        laps = (lap(start + timedelta(minutes=6 * at), 360, 1000, avg_heart_rate=140 + at) for at in range(10))
        own = fit_file(file_id(), *laps, session(start, duration_s=3600, distance_m=10_000))
        body = own[12:-2] + track
        yield start, own[:4] + len(body).to_bytes(4, "little") + b".FIT" + body + bytes(2)  # the CRC is not checked


def garmin_archive(count):
    """An account's export with so many runs, and the runs' own files."""
    starts, files = zip(*_runs(count), strict=True)
    return garmin_export(files, [garmin_summary(each, duration_s=3600) for each in starts], monitoring=6700), files
