"""One invented athlete's data, in the forms that intervals.icu serves."""

from datetime import datetime, timedelta
from itertools import count

from tests.standins.intervals.steps import parsed

_ids = count(200_001)
_ZONES = [146, 154, 163, 172, 177, 182, 191]
_UNMEASURED = dict.fromkeys(("weight", "restingHR", "hrv", "hrvSDNN", "sleepSecs", "sleepScore", "steps", "stress"))


def activity(start, kind="Run", minutes=50, utc_offset_h=0, **fields):
    local = datetime.fromisoformat(start)
    return {
        "id": f"i{next(_ids)}",
        "start_date_local": local.isoformat(),
        "start_date": f"{(local - timedelta(hours=utc_offset_h)).isoformat()}Z",
        "type": kind,
        "name": kind,
        "description": None,
        "source": "COROS",
        "device_name": "COROS PACE 3",
        "icu_recording_time": minutes * 60,
        "moving_time": minutes * 60 - 20,
        "elapsed_time": minutes * 60 + 200,
        "distance": None if kind == "WeightTraining" else minutes * 170,
        "icu_training_load": 60,
        "paired_event_id": None,
    } | fields


def stub(start, source="STRAVA", **fields):
    return {
        "id": str(10**10 + next(_ids)),
        "start_date_local": datetime.fromisoformat(start).isoformat(),
        "source": source,
        "_note": f"{source} activities are not available via the API",
    } | fields


class Account:
    def __init__(self, number, name):
        self.key = f"an0invented0key{number}"
        heart = {"lthr": 170, "max_hr": 191, "hr_zones": _ZONES}
        self.ride = {"types": ["Ride", "VirtualRide", "MountainBikeRide"], "ftp": 220, "threshold_pace": None, **heart}
        self.run = {"types": ["Run", "VirtualRun", "TrailRun"], "ftp": None, "threshold_pace": 3.5, **heart}
        self.athlete = {
            "id": f"i{number}",
            "name": name,
            "email": "ana@intervals.example.org",
            "sex": "F",
            "timezone": "UTC",
            "icu_date_of_birth": "1990-05-14",
            "icu_weight": 66,
            "weight_pref_lb": False,
            "sportSettings": [self.ride, self.run],
        }
        self.activities, self.wellness, self.events = {}, {}, {}

    def add(self, *activities):
        self.activities |= {each["id"]: each | {"icu_athlete_id": self.athlete["id"]} for each in activities}

    def wellness_rows(self):
        """A day without a resting heart rate or a weight carries the last one over, and has a fitness all the same."""
        last = {}
        for day, measured in sorted(self.wellness.items()):
            row = {"id": day, "ctl": 31.5, "atl": 28.1} | _UNMEASURED | measured
            for name, mark in (("restingHR", "tempRestingHR"), ("weight", "tempWeight")):
                row[mark] = row[name] is None and name in last
                if (figure := row[name] or last.get(name)) is not None:
                    row[name] = last[name] = figure
            yield row

    def add_event(self, event, id=None):
        """As posted, or as the person would make it in the calendar."""
        doc, id = parsed(event.get("description") or ""), id or next(_ids)
        defaults = {"category": "WORKOUT", "external_id": None, "push_errors": None}
        timed = {"moving_time": doc["duration"]} if doc["steps"] else {}
        self.events[id] = defaults | event | timed | {"id": id, "workout_doc": doc}
        return self.events[id]

    def calendar(self):
        return sorted((each["start_date_local"][:10], each["name"]) for each in self.events.values())
