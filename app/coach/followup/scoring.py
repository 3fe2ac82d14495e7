"""The coaching score, each part beside what it was worked out from."""

from app.coach.followup.audit import Audit, followed_since
from app.coach.planning.situation import Outlook
from app.training.followup import rules, score
from app.training.followup.anomalies import adherence
from app.training.values import Json


def score_shown(checked: Audit, responses: int) -> Json:
    now, today = checked.now, checked.now.situation.today
    if not now.load.scored:
        return {"note": "There is no score until a workout is recorded."}
    kept = adherence(checked.between(followed_since(today), today), checked.excused)
    unplanned = {"note": f"Nothing planned was due in {rules.FOLLOWED_DAYS} days."}
    parts: dict[str, Json] = {
        "progress": _progress(now),
        "health": _health(now),
        "adherence": {"score": score.adherence(kept.share), "done": kept.done, "due": kept.due}
        if kept.due
        else unplanned,
        "learning": {"score": score.learning(responses), "responses": responses},
    }
    return {
        "overall": score.overall({name: part.get("score") for name, part in parts.items()}),
        **{name: part | {"weight": rules.WEIGHTS[name] if "score" in part else None} for name, part in parts.items()},
        "note": "A convention of Spotter's for comparing weeks, not a measurement. Unknown parts are left out.",
    }


def _progress(now: Outlook) -> Json:
    """Fitness in the goal race's sports, against a straight line from the day it was entered to its rough guide."""
    if (race := now.place.goal_race) is None:
        return {"note": "No race is entered to measure progress towards."}
    loads = [load for sport in race.sports if (load := now.load.of_sport(sport)).standing]
    if not loads or any(each.standing and each.standing.provisional for each in loads):
        return {"note": "The race's sport has too short a history to judge fitness."}
    fitness = sum(each.daily[-1].fitness for each in loads)
    start = sum(day.fitness for each in loads for day in each.daily if day.day == race.entered_on)
    _, target = race.fitness_guide(now.situation.settings.templates)
    elapsed = (now.situation.today - race.entered_on).days / max(1, (race.day - race.entered_on).days)
    pace = score.on_pace(start, target, elapsed)
    return {
        "score": score.progress(fitness, pace, target),
        "race": race.name,
        "fitness": round(fitness),
        "on_pace": round(pace),
        "target": target,
    }


def _health(now: Outlook) -> Json:
    statuses = [each.status for each in now.situation.gate.injuries]
    active, improving = statuses.count("active"), statuses.count("improving")
    band = now.load.standing.ratio.band if now.load.standing and now.load.standing.ratio else None
    return {
        "score": score.health(active, improving, band),
        "active_injuries": active,
        "improving_injuries": improving,
        "acute_chronic": band,
    }
