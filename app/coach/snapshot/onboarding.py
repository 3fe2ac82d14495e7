"""What is still to be learnt about a person."""

from app.coach.person import Person
from app.coach.planning.situation import Outlook
from app.training.values import Json


def steps(person: Person, now: Outlook, sources: Json) -> list[str]:
    """For someone with no workout on record: the steps that are left, in order."""
    if now.load.scored or "damaged" in person.notices:
        return []
    profile, situation = now.load.profile, now.situation
    left = {
        "Ask where they live and which units they use, then update_athlete.": not profile.timezone,
        f"Have them connect an app or import a file at {person.page('/account')}": not sources,
        "No workout is on record. Ask what they did in the last month, and log_workout it.": True,
        "Ask about their goals and experience, then update_athlete; save_race for a race.": not profile.goals,
        "Ask whether anything hurts. If so, assess_injury before any plan.": not situation.gate.injuries,
        "Then plan a first week: get_week_brief, update_weekly_plan.": not now.ahead,
    }
    return [step for step, to_do in left.items() if to_do]


def gaps(now: Outlook) -> list[str]:
    """Fields of `update_athlete` that are empty and would change an answer, given the sports that they do."""
    if not now.load.scored:
        return []
    profile, today = now.load.profile, now.situation.today
    recent = [each.workout for each in now.load.last(90) if each.workout.sport != "strength"]
    pulse, power = any(each.avg_hr for each in recent), any(each.avg_power and "cycl" in each.sport for each in recent)
    missing = {
        "timezone": not profile.timezone,
        "goals": not (profile.goals or now.place.next_race),
        "experience": not profile.experience,
        "sex": pulse and not profile.sex,
        "threshold_hr": pulse and not now.load.thresholds.on("threshold_hr", today),
        "threshold_pace": "running" in now.load.capacities and not now.load.thresholds.on("run_speed", today),
        "ftp": power and not now.load.thresholds.on("ftp", today),
    }
    return [name for name, is_missing in missing.items() if is_missing]
