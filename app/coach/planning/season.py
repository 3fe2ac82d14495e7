"""The season as a whole, and how ready the athlete is for the race that it leads to."""

from datetime import timedelta

from app.coach.arguments import Arguments, Id
from app.coach.person import Person
from app.coach.planning import season_views as views
from app.coach.planning.situation import Outlook, outlook
from app.coach.planning.stored import EARLIER_PROGRAMS
from app.coach.planning.workout_entry import size_shown
from app.coach.results import fitting
from app.errors import BadInput
from app.training.endurance.pace import show_time
from app.training.endurance.running import best_recent
from app.training.plans.brief import usual_week
from app.training.plans.ledger import Ledger
from app.training.plans.planned import Size, largest
from app.training.season.races import Race, course_brief
from app.training.season.templates import template
from app.training.sports import Sport
from app.training.values import Json

_PAST_RACES_SHOWN, _GOALS_SHOWN = 5, 2
_ROOM_FOR_RACES = 15_000  # bytes


class SeasonQuery(Arguments):
    id: Id | None = None


async def get_season(person: Person, query: SeasonQuery) -> Json:
    now, earlier = await outlook(person), await person.store.read(EARLIER_PROGRAMS)
    situation = now.situation
    season, today, units, edits = situation.season, situation.today, situation.units, situation.settings.templates
    if race := next((each for each in season.races if each.id == query.id), None):
        return {"units": units, "race": views.race_shown(race, today, units), "race_readiness": _readiness(race, now)}
    if program := next((each for each in (season.program, *earlier) if each and each.id == query.id), None):
        return {"units": units, "program": views.program_shown(program, situation, in_full=True)}
    if query.id:
        raise BadInput("No race or program has this id. Call get_season without it to list them.")
    upcoming = season.upcoming(today)
    past = [each for each in season.races if each not in upcoming][-_PAST_RACES_SHOWN:]
    drafted = [each for each in season.draft(edits) if (each.end or today) >= today]
    near = list(dict.fromkeys(each.race_id for each in drafted))[:_GOALS_SHOWN]
    empty = not (season.races or season.program or season.declared)
    return {
        "units": units,
        "today": today,
        **views.place_shown(now.place, today),
        "races": fitting((views.race_shown(each, today, units) for each in upcoming), _ROOM_FOR_RACES),
        "past_races": [views.race_shown(each, today, units) for each in reversed(past)] or None,
        "phases": views.phases_shown([each for each in drafted if each.race_id in near], season, edits, today) or None,
        "sport_priority_pct": views.priority_shown(season, today) or None,
        "race_readiness": now.place.goal_race and _readiness(now.place.goal_race, now),
        "program": season.program and views.program_shown(season.program, situation, in_full=True),
        "earlier_programs": [{"id": each.id, "version": each.version, "saved": each.saved_on} for each in earlier]
        or None,
        "note": "No race, phase or program yet. save_race drafts the phases up to a race." if empty else None,
    }


def _readiness(race: Race, now: Outlook) -> Json:
    """Judged on the race's own sports, never on the total load."""
    shape = template(race.kind, now.situation.settings.templates)
    standings = [each for sport in race.sports if (each := now.load.of_sport(sport).standing)]
    least, ideal = race.fitness_guide(now.situation.settings.templates)
    return {
        "race": race.name,
        "sports": [_capacity(sport, now) for sport in race.sports],
        "peak_long_workout_min": shape.long_workout_min("peak"),
        "fitness": round(sum(each.latest.fitness for each in standings)) if standings else None,
        "fitness_provisional": any(each.provisional for each in standings) or None,
        "fitness_rough_guide": {"least": least, "ideal": ideal},
        **_prediction(race, now),
        "course": course_brief(race) or None,
    }


def _capacity(sport: Sport, now: Outlook) -> Json:
    situation = now.situation
    ledger, tomorrow = Ledger(sport, situation), situation.today + timedelta(days=1)
    if (longest := largest(ledger.done_before(tomorrow))) == Size():
        return {"sport": sport, "note": "None recorded in 30 days."}
    return {
        "sport": sport,
        "longest_30_days": size_shown(longest, situation.units),
        "usual_week": size_shown(usual_week(ledger, tomorrow, situation), situation.units),
    }


def _prediction(race: Race, now: Outlook) -> Json:
    """Only on the road: the formulas know nothing of ground or climbing."""
    best = best_recent(now.situation.done, now.load.thresholds, now.load.device, now.situation.today)
    if not (best and race.distance_m and race.sport == "running") or race.kind == "ultra":
        return {}
    caveat = " Marathons often take 10 min or more longer than such formulas say." if race.kind == "marathon" else ""
    return {
        "predicted_time": show_time(best.by_vdot(race.distance_m)),
        "prediction_basis": f"VDOT of the best recent effort ({best.day}), on a flat road. Easy runs understate it."
        + caveat,
    }
