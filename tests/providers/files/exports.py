"""Invented exports in the apps' shapes, and ways to save them again."""

import csv
import io

import pytest

from app.errors import BadInput
from app.providers.files import read_export

FITBOD_HEADER = "Date,Exercise,Reps,Weight(kg),Duration(s),Distance(m),Incline,Resistance,isWarmup,Note,multiplier\n"
FITBOD = FITBOD_HEADER + (
    "2025-04-14 06:30:41 +0000,Back Squat, 5,40.0,0.0,0.0,0.0,0.0,true,, 1.0\n"
    "2025-04-14 06:30:41 +0000,Back Squat, 5,82.5,0.0,0.0,0.0,0.0,false,, 1.0\n"
    "2025-04-14 06:30:41 +0000,Back Squat, 5,82.5,0.0,0.0,0.0,0.0,false,, 1.0\n"
    "2025-04-14 06:30:41 +0000,Hammer Curl, 10,12.0,0.0,0.0,0.0,0.0,false,Légère, 2.0\n"
    "2025-04-14 06:30:41 +0000,Assisted Dip, 8,20.0,0.0,0.0,0.0,0.0,false,, 0.0\n"
    "2025-04-03 17:00:09 +0000,Running, 0,0.0,1800.5,5200.0,0.0,0.0,false,, 0.0\n"
)

STRONG_HEADER = (
    "Date,Workout Name,Duration,Exercise Name,Set Order,Weight,Reps,Distance,Seconds,Notes,Workout Notes,RPE\n"
)
STRONG = STRONG_HEADER + (
    '2025-04-03 18:05:41,"Jambes, été",1h 5min,"Squat (Barbell)",W,40.0,5.0,0,0.0,"Belt; ""tight""","Slept\nbadly",\n'
    '2025-04-03 18:05:41,"Jambes, été",1h 5min,"Squat (Barbell)",1,82.5,5.0,0,0.0,,,8.5\n'
    '2025-04-03 18:05:41,"Jambes, été",1h 5min,"Squat (Barbell)",Rest Timer,0,0.0,0,150.0,,,\n'
    '2025-04-03 18:05:41,"Jambes, été",1h 5min,"Squat (Barbell)",F,82.5,4.0,0,0.0,,,\n'
    '2025-04-03 18:05:41,"Jambes, été",1h 5min,"Squat (Barbell)",D,60.0,8.0,0,0.0,,,\n'
    '2025-04-14 07:00:59,"Jog",50m,"Running",1,0,0.0,3.5,1200.0,,,\n'
    '2025-04-14 07:00:59,"Jog",50m,"Running",2,0,0.0,1.5,600.0,,,\n'
)

HEVY_HEADER = (
    '"title","start_time","end_time","description","exercise_title","superset_id","exercise_notes","set_index",'
    '"set_type","weight_kg","reps","distance_km","duration_seconds","rpe"\n'
)
_PULL = '"Rücken","14 Apr 2025, 18:05","14 Apr 2025, 19:00","Busy gym",'
HEVY = HEVY_HEADER + (
    f'{_PULL}"Row (Cable)",0,"Seat 4",0,"warmup",30,10,,,\n'
    f'{_PULL}"Row (Cable)",0,"Seat 4",1,"normal",52.5,10,,,7.5\n'
    f'{_PULL}"Row (Cable)",0,"Seat 4",2,"dropset",40,8,,,\n'
    f'{_PULL}"Push Up",0,"",0,"failure",,21,,,\n'
    f'{_PULL}"Plank",,"",0,"normal",,,,45,\n'
    '"Spin","3 Apr 2025, 07:00","3 Apr 2025, 07:50","","Cycling",,"",0,"normal",,,20.5,2400,\n'
)


def read(file, unit="kg"):
    return read_export(file.encode() if isinstance(file, str) else file, unit).recordings


def refusal(file, unit="kg"):
    with pytest.raises(BadInput) as caught:
        read(file, unit)
    return str(caught.value)


def saved(text, change=lambda rows: rows, **dialect):
    """The file after a program has parsed it, changed its rows and written it again."""
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(change(list(csv.reader(io.StringIO(text), skipinitialspace=True))))
    return out.getvalue()


def fitbod_row(note="", exercise="Lunge", start="2025-04-14 06:30:41 +0000"):
    return f"{start},{exercise}, 8,10.0,0.0,0.0,0.0,0.0,false,{note}, 4.0\n"


def strong(*changes):
    """A Strong export with a row for each dict of changed cells."""
    row = {"date": "2025-04-03 18:05:41", "name": "A", "duration": "45m", "exercise": "Squat", "order": "1"}
    row |= {"weight": "50", "reps": "5", "distance": "0", "seconds": "0", "note": "", "notes": "", "rpe": ""}
    return saved(STRONG_HEADER, lambda header: header + [(row | change).values() for change in changes])
