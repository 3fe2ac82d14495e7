"""A sensible call of every tool, for the athlete."""

from tests.coach.followup.athlete import day, planned
from tests.faults.athlete import CURLS, PRESSES

SQUATS = [{"exercise": "back squat", "set_count": 3, "reps": 5, "weight": 100}]
EVERYTHING = {"start_date": "2026-01-01", "end_date": day(2)}


def sensible_calls(ids):
    return {
        "answer_proposal": {"id": ids["proposal"], "answer": "reject"},
        "assess_injury": {"id": ids["injury"]},
        "build_routine": {"name": "Presses", "exercises": PRESSES},
        "check_in": {"feeling": "okay"},
        "delete_item": {"id": ids["workout"], "dry_run": False},
        "get_routine": {"id": ids["routine"]},
        "get_trend": {"metric": "hard_sets", **EVERYTHING},
        "get_workout": {"date": "2026-03-14"},
        "list_workouts": EVERYTHING,
        "log_bodyweight": {"weight": 79.5},
        "log_workout": {"exercises": CURLS},
        "preview_session": {"id": ids["routine"]},
        "propose_change": {"tool": "update_athlete", "arguments": {"ftp": 250}, "reason": "Tested"},
        "read_fitbod": {"view": "gyms"},
        "remember": {"kind": "decision", "text": "Ride indoors", "reason": "Ice"},
        "save_exercise": {"exercise": "deadlift", "rating": "like"},
        "save_gym": {"id": ids["gym"], "add": ["kettlebell"]},
        "save_injury": {"region": "shin", "side": "right", "severity": "mild"},
        "save_program": {"phase": "recovery", "phase_reason": "Knee"},
        "save_race": {"id": ids["race"], "priority": "B"},
        "set_gym_schedule": {"days": [{"day": day(9), "routines": ["Arms"]}]},
        "show_chart": {"chart": "load"},
        "update_athlete": {"notes": "Mornings only"},
        "update_weekly_plan": {"workouts": [planned(6, "rest")]},
    }
