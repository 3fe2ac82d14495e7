"""An invented past of four lifting workouts and four runs a week, as each app holds it.

A day is the same however many years lie before it. Lifting is in Fitbod, before that in a Hevy export, and lately once
a week in openGym. Garmin has every run, and the pulse of most lifting. intervals.icu has lately had a copy of each run.
"""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from functools import cached_property
from math import exp
from random import Random

from app.training.body import WeighIn
from app.training.recovery.days import Sleep, Wellness
from tests.providers.files.exports import HEVY_HEADER
from tests.standins import fitbod, garmin, intervals
from tests.standins.garmin.figures import Day
from tests.standins.opengym import profile

_FITBOD_DAYS, _INTERVALS_DAYS, _OPENGYM_DAYS = 3 * 365, 2 * 365, 12 * 7
_GARMIN_NIGHTS, _GARMIN_WEIGHT_DAYS = 182, 3 * 365  # as far back as a first sync reads
_SETS = 4
_LIFTS = {  # by weekday, with today's kilograms
    0: {"Barbell Bench Press": 80, "Barbell Row": 70, "Lat Pulldown": 65, "Face Pull": 25, "Triceps Pushdown": 30},
    1: {"Back Squat": 105, "Romanian Deadlift": 90, "Leg Press": 160, "Lying Leg Curl": 45, "Standing Calf Raise": 60},
    3: {"Overhead Press": 50, "Seated Cable Row": 60, "Dumbbell Row": 30, "Barbell Curl": 30, "Lateral Raise": 10},
    4: {"Deadlift": 140, "Front Squat": 75, "Hip Thrust": 110, "Leg Extension": 55, "Barbell Bench Press": 70},
}
_OPENGYM_WEEKDAY, _OPENGYM_LIFTS = 3, {"0025": 70, "0027": 60, "0043": 80, "0334": 10, "0294": 12}
_RUNS_KM = {0: 6, 2: 9, 5: 5, 6: 16}
_WEIGHED_ON = (0, 2, 5)


@dataclass(frozen=True)
class _PastDay:
    midnight: datetime
    back: int

    @property
    def date(self):
        return self.midnight.date()

    @property
    def weekday(self):
        return self.midnight.weekday()

    @property
    def form(self):
        return 0.6 + 0.4 * exp(-self.back / 900)

    @property
    def lifting_app(self):
        if self.weekday not in _LIFTS:
            return None
        if self.weekday == _OPENGYM_WEEKDAY and self.back <= _OPENGYM_DAYS:
            return "opengym"
        return "fitbod" if self.back <= _FITBOD_DAYS else "hevy"

    def at(self, hour):
        return self.midnight + timedelta(hours=hour)

    def draw(self, subject, low, high):
        return Random(f"{subject} {self.date}").uniform(low, high)

    def lifts(self, heaviest=None):
        """Each lift's sets, as kilograms and reps."""
        return {
            name: [self._set(name, kg, number) for number in range(_SETS)]
            for name, kg in (heaviest or _LIFTS[self.weekday]).items()
        }

    def _set(self, name, kg, number):
        weight = 2.5 * round(kg * self.form * self.draw(name, 0.9, 1.03) / 2.5)
        return weight, round(self.draw(f"{name} {number}", 5, 10))

    @property
    def run(self):
        """Kilometres, minutes and pulse."""
        km = round(_RUNS_KM[self.weekday] * self.form * self.draw("km", 0.95, 1.1), 2)
        return km, round(km * self.draw("pace", 5.3, 5.9) / self.form**0.3), round(self.draw("pulse", 135, 155))

    @property
    def night(self):
        sleep_h, hrv = round(self.draw("sleep", 6.5, 8.5), 1), round(self.draw("hrv", 50, 68))
        return Day(sleep_h=sleep_h, hrv=hrv, resting_hr=round(self.draw("rest", 48, 54)))

    @property
    def weight_kg(self):
        return round(92 - 15 * self.form + self.draw("scale", -0.5, 0.5), 1)


@dataclass
class Past:
    years: int
    today: date

    @cached_property
    def days(self):
        midnight = datetime.combine(self.today, time.min, UTC)
        return [_PastDay(midnight - timedelta(days=back), back) for back in range(365 * self.years, 0, -1)]

    def fill_fitbod(self, account, exercises):
        for day in self._lifted_in("fitbod"):
            lifts = [
                fitbod.lift(exercises[name], *(fitbod.did(*each) for each in sets))
                for name, sets in day.lifts().items()
            ]
            account.add(fitbod.workout(day.at(18), *lifts, updated_at=day.at(19).isoformat()))

    def fill_garmin(self, member):
        for day in self.days:
            id = day.date.toordinal() * 2
            if day.weekday in _RUNS_KM:
                km, minutes, pulse = day.run
                member.add(garmin.run(day.at(7), km=km, minutes=minutes, averageHR=pulse, activityId=id))
            if day.lifting_app and day.draw("watch", 0, 1) < 0.75:
                member.add(garmin.strength(day.at(18.02), minutes=58, averageHR=118, activityId=id + 1))
            if day.weekday in _WEIGHED_ON and day.back < _GARMIN_WEIGHT_DAYS:
                member.weigh_ins.append(garmin.weigh_in(f"{day.date} 06:45", day.weight_kg, samplePk=id))
        member.days = {day.date: day.night for day in self.days[-_GARMIN_NIGHTS:]} | {self.today: Day()}

    def fill_intervals(self, account):
        for day in self.days[-_INTERVALS_DAYS:]:
            account.wellness[str(day.date)] = {"sleepSecs": round(day.night.sleep_h * 3600), "hrv": day.night.hrv}
            if day.weekday in _RUNS_KM:
                km, minutes, pulse = day.run
                figures = {"id": f"i{day.date.toordinal()}", "distance": km * 1000, "average_heartrate": pulse}
                account.add(intervals.activity(f"{day.date} 07:00", minutes=minutes, **figures))

    def opengym_document(self):
        workouts = list(map(_opengym_workout, self._lifted_in("opengym")))
        return profile.document(workouts=workouts, bodyweight=[], exWeights={}, week={})

    def hevy_export(self):
        """Empty for someone who has only ever used Fitbod."""
        rows = [
            f'"Workout","{day.at(18):%d %b %Y, %H:%M}","{day.at(19):%d %b %Y, %H:%M}","","{name}",,"",'
            f'{number},"normal",{kg},{reps},,,\n'
            for day in self._lifted_in("hevy")
            for name, sets in day.lifts().items()
            for number, (kg, reps) in enumerate(sets)
        ]
        return HEVY_HEADER + "".join(rows) if rows else ""

    def older_nights(self):
        """What years of syncing leave behind."""
        return [
            Wellness(
                day=day.date,
                sleep=Sleep(asleep_s=round(night.sleep_h * 3600), score=night.sleep_score),
                hrv_ms=night.hrv,
                resting_hr=night.resting_hr,
                stress=night.stress,
                steps=night.steps,
            )
            for day in self.days[:-_GARMIN_NIGHTS]
            for night in [day.night]
        ]

    def older_weigh_ins(self):
        return [
            WeighIn(source="spotter", key=f"scale_{day.date}", day=day.date, weight_kg=day.weight_kg)
            for day in self.days
            if day.weekday in _WEIGHED_ON and day.back >= _GARMIN_WEIGHT_DAYS
        ]

    def _lifted_in(self, app):
        return [day for day in self.days if day.lifting_app == app]


def list_in_fitbod(standin):
    """Put every lift into its catalogue. Returns their ids by name."""
    names = sorted({name for lifts in _LIFTS.values() for name in lifts})
    known = {each["attributes"]["name"] for each in standin.catalogue}
    return {
        name: name if name in known else standin.list_exercise(name, 1000 + number, 2000 + number)
        for number, name in enumerate(names)
    }


def _opengym_workout(day):
    entries = [
        {"id": id, "sets": [{"w": kg, "r": reps, "done": True} for kg, reps in sets]}
        for id, sets in day.lifts(_OPENGYM_LIFTS).items()
    ]
    start, end = (int(day.at(hour).timestamp() * 1000) for hour in (18, 19))
    return {"id": f"w{day.date}", "d": str(day.date), "start": start, "end": end, "name": "Push", "entries": entries}
