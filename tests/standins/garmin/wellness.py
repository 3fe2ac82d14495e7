"""Daily figures, fitness and weight, built from what a `Member` holds."""

from datetime import UTC, date, datetime, time, timedelta
from itertools import groupby

from starlette.responses import JSONResponse, Response
from starlette.routing import Route

METRICS = "/metrics-service/metrics"
BIOMETRIC = "/biometric-service/biometric"


def millis(moment):
    return int(moment.replace(tzinfo=UTC).timestamp() * 1000)


def _route(path, answer, longest=None):
    """`answer(member, days)` for a range of at most `longest` days, else `answer(member)`. None is a 204."""

    async def endpoint(request):
        member, asked = request.state.member, {**request.query_params, **request.path_params}
        if asked.get("name", member.display_name) != member.display_name:
            return Response(status_code=403)
        if longest is None:
            body = answer(member)
        else:
            start = next(asked[name] for name in ("startDate", "fromDate", "date") if name in asked)
            end = next(asked[name] for name in ("endDate", "untilDate", "date") if name in asked)
            start, end = date.fromisoformat(start), date.fromisoformat(end)
            if not 0 <= (end - start).days < longest:
                return JSONResponse({"message": "Date range is too long", "error": "BadRequestException"}, 400)
            body = answer(member, [start + timedelta(days=each) for each in range((end - start).days + 1)])
        return Response(status_code=204) if body is None else JSONResponse(body)

    return Route(path, endpoint)


def _having(member, days, figure):
    return [(day, member.days[day]) for day in days if getattr(member.days.get(day), figure, None) is not None]


def _bed_and_waking(day, figures):
    woke = datetime.combine(day, time(6, 30))
    return millis(woke - timedelta(hours=figures.sleep_h)), millis(woke)


def _sleep_range(member, days):
    def values(day, figures):
        seconds, (bed, woke) = round(figures.sleep_h * 3600), _bed_and_waking(day, figures)
        return {
            "totalSleepTimeInSeconds": seconds,
            "deepTime": seconds // 5,
            "remTime": seconds // 5,
            "lightTime": seconds - 2 * (seconds // 5),
            "awakeTime": 600,
            "sleepScore": figures.sleep_score,
            "sleepNeed": figures.sleep_need_min,
            "gmtSleepStartTimeInMillis": bed,
            "gmtSleepEndTimeInMillis": woke,
        }

    nights = _having(member, days, "sleep_h")
    return {"individualStats": [{"calendarDate": str(each[0]), "values": values(*each)} for each in nights]}


def _night(member, day):
    night = {"userProfilePK": member.profile_id, "calendarDate": str(day), "sleepTimeSeconds": None}
    for _, figures in _having(member, [day], "sleep_h"):
        bed, woke = _bed_and_waking(day, figures)
        night |= {
            "sleepTimeSeconds": round(figures.sleep_h * 3600),
            "napTimeSeconds": figures.nap_min * 60,
            "sleepStartTimestampGMT": bed,
            "sleepEndTimestampGMT": woke,
            "sleepScores": {"overall": {"value": figures.sleep_score}},
            "sleepNeed": {"actual": figures.sleep_need_min},
        }
    return night


def _night_in_full(member, days):
    minutes = [{"startGMT": f"{days[0]}T00:00:00.0", "activityLevel": 1.2345678 + each} for each in range(800)]
    return {"dailySleepDTO": _night(member, days[0]), "sleepMovement": minutes}


def _hrv(member, days):
    rows = [
        {"calendarDate": str(day), "lastNightAvg": each.hrv, "status": "BALANCED"}
        for day, each in _having(member, days, "hrv")
    ]
    return {"hrvSummaries": rows, "userProfilePk": member.profile_id} if rows else None


def _resting_hr(member, days):
    rows = [{"calendarDate": str(day), "value": each.resting_hr} for day, each in _having(member, days, "resting_hr")]
    return {"allMetrics": {"metricsMap": {"WELLNESS_RESTING_HEART_RATE": rows}}}


def _summaries(member, days):
    return {
        "data": [
            {
                "userProfilePk": member.profile_id,
                "calendarDate": str(day),
                "heartRate": {"restingValue": each.resting_hr},
            }
            for day, each in _having(member, days, "resting_hr")
        ]
    }


def _stress(member, days):
    known = dict(_having(member, days, "stress"))
    return [
        {"calendarDate": str(day), "values": {"overallStressLevel": known[day].stress if day in known else -1}}
        for day in days
    ]


def _steps(member, days):
    return [{"calendarDate": str(day), "totalSteps": getattr(member.days.get(day), "steps", None)} for day in days]


def _battery(member, days):
    def report(day, low, high):
        levels = [
            [millis(datetime.combine(day, time(hour))), level] for hour, level in ((0, None), (7, high), (22, low))
        ]
        return {"date": str(day), "charged": high - low, "drained": high - low, "bodyBatteryValuesArray": levels}

    return [report(day, *each.battery) for day, each in _having(member, days, "battery")]


def _readiness(member, days):
    """Newest first, with a lower score later in the day."""
    return [
        {"calendarDate": str(day), "timestamp": f"{day}T{hour}:00:00.0", "inputContext": context, **snapshot}
        for day, each in reversed(_having(member, days, "readiness"))
        for hour, context, snapshot in (
            ("18", "AFTER_POST_EXERCISE_RESET", {"score": 11, "recoveryTime": 2900}),
            ("06", "AFTER_WAKEUP_RESET", {"score": each.readiness, "recoveryTime": each.recovery_min}),
        )
    ]


def _weight(member, days):
    rows = sorted(
        (each for each in member.weigh_ins if each["calendarDate"] in map(str, days)), key=lambda e: -e["date"]
    )
    by_day = [(day, list(found)) for day, found in groupby(rows, key=lambda each: each["calendarDate"])]
    return {
        "dailyWeightSummaries": [
            {"summaryDate": day, "latestWeight": found[0], "allWeightMetrics": found} for day, found in by_day
        ]
    }


_RANGE = "/{startDate}/{endDate}"
_ON_BOTH = [
    _route("/hrv-service/hrv/daily" + _RANGE, _hrv, 365),
    _route("/usersummary-service/stats/stress/daily" + _RANGE, _stress, 28),
    _route("/usersummary-service/stats/steps/daily" + _RANGE, _steps, 28),
    _route("/wellness-service/wellness/bodyBattery/reports/daily", _battery, 31),
    _route("/weight-service/weight/range" + _RANGE, _weight, 365),
]
SIGNED_IN = [
    *_ON_BOTH,
    _route("/sleep-service/stats/sleep/daily" + _RANGE, _sleep_range, 28),
    _route("/sleep-service/sleep/dailySleepData", _night_in_full, 1),
    _route("/userstats-service/wellness/daily/{name}", _resting_hr, 31),
    _route(f"{METRICS}/trainingreadiness" + _RANGE, _readiness, 28),
    _route(f"{METRICS}/trainingstatus/aggregated/{{date}}", lambda member: member.fitness.status),
    _route(f"{METRICS}/maxmet/latest/{{date}}", lambda member: member.fitness.vo2max),
    _route(f"{METRICS}/racepredictions/latest/{{name}}", lambda member: member.fitness.predictions),
    _route(f"{BIOMETRIC}/latestLactateThreshold", lambda member: member.fitness.lactate_threshold),
    _route(f"{BIOMETRIC}/latestFunctionalThresholdPower/CYCLING", lambda member: member.fitness.ftp),
    _route("/biometric-service/heartRateZones", lambda member: member.fitness.zones),
    _route("/personalrecord-service/personalrecord/prs/{name}", lambda member: member.fitness.records),
    _route("/userprofile-service/userprofile/user-settings", lambda member: {"userData": member.user_data}),
]
BY_KEY = [
    *_ON_BOTH,
    _route("/sleep-service/sleep/dailySleep", lambda member, days: _night(member, days[0]), 1),
    _route("/sleep-service/sleep/dailySleepSummariesByDate", lambda m, days: [_night(m, day) for day in days], 31),
    _route("/usersummary-service/v2/dailysummaries", _summaries, 31),
    _route("/biometric-service/heartRateZones/v2", lambda member: member.fitness.zones),
]
