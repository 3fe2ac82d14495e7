"""The season as a whole, and how ready the athlete is for the race that it leads to."""

from datetime import timedelta

from app.coach.endurance.distance_records import BEYOND_TRAINING
from app.coach.planning import season_views as views
from app.coach.planning.lifting_entry import lifting_program_shown
from app.coach.planning.situation import Outlook, refreshed_outlook
from app.coach.wording import size_shown
from app.engine.arguments import Arguments, Id
from app.engine.person import Person
from app.engine.results import rows_that_fit
from app.errors import BadInput
from app.records.lifting_program import replay_of
from app.records.plan import EARLIER_PROGRAMS
from app.training.endurance.running import best_recent, is_beyond_training, runs_in
from app.training.planned import Size, largest
from app.training.plans.brief import usual_week
from app.training.plans.sport_log import SportLog
from app.training.season.races import Race, course_brief
from app.training.season.templates import template
from app.training.sports import Sport
from app.training.units import show_time
from app.training.values import Json

_PAST_RACES_SHOWN, _GOALS_SHOWN = 5, 2
_ROOM_FOR_RACES = 15_000  # bytes


class SeasonQuery(Arguments):
    id: Id | None = None


async def get_season(person: Person, query: SeasonQuery) -> Json:
    outlook, earlier = await refreshed_outlook(person), await person.store.read(EARLIER_PROGRAMS)
    situation = outlook.situation
    season, today, units, edits = situation.season, situation.today, situation.units, situation.settings.templates
    if race := next((each for each in season.races if each.id == query.id), None):
        readiness = _readiness(race, outlook)
        return {"units": units, "race": views.race_shown(race, today, units), "race_readiness": readiness}
    if program := next((each for each in (season.program, *earlier) if each and each.id == query.id), None):
        return {"units": units, "program": views.program_shown(program, situation, in_full=True)}
    replayed = await replay_of(person.store, today)
    lifting = replayed and lifting_program_shown(replayed, units, in_full=True)
    if replayed and replayed.program.id == query.id:
        return {"units": units, "lifting_program": lifting}
    if query.id:
        raise BadInput("No race or program has this id. Call get_season without it to list them.")
    upcoming = season.upcoming(today)
    past = [each for each in season.races if each not in upcoming][-_PAST_RACES_SHOWN:]
    drafted = [each for each in season.draft(edits) if (each.end or today) >= today]
    near = list(dict.fromkeys(each.race_id for each in drafted))[:_GOALS_SHOWN]
    empty = not (season.races or season.program or season.declared or lifting)
    return {
        "units": units,
        "today": today,
        **views.position_shown(outlook.position, today),
        "races": rows_that_fit((views.race_shown(each, today, units) for each in upcoming), _ROOM_FOR_RACES),
        "past_races": [views.race_shown(each, today, units) for each in reversed(past)] or None,
        "phases": views.phases_shown([each for each in drafted if each.race_id in near], season, edits, today) or None,
        "sport_priority_pct": views.priority_shown(season, today) or None,
        "race_readiness": outlook.position.goal_race and _readiness(outlook.position.goal_race, outlook),
        "program": season.program and views.program_shown(season.program, situation, in_full=True),
        "lifting_program": lifting,
        "earlier_programs": [{"id": each.id, "version": each.version, "saved": each.saved_on} for each in earlier]
        or None,
        "note": "No race, phase or program yet. save_race drafts the phases up to a race." if empty else None,
    }


def _readiness(race: Race, outlook: Outlook) -> Json:
    """Judged on the race's own sports, never on the total load."""
    shape = template(race.kind, outlook.situation.settings.templates)
    statuses = [each for sport in race.sports if (each := outlook.load.of_sport(sport).status)]
    least, ideal = race.fitness_guide(outlook.situation.settings.templates)
    return {
        "race": race.name,
        "sports": [_capacity(sport, outlook) for sport in race.sports],
        "peak_long_workout_min": shape.long_workout_min("peak"),
        "fitness": round(sum(each.latest.fitness for each in statuses)) if statuses else None,
        "fitness_provisional": any(each.provisional for each in statuses) or None,
        "fitness_rough_guide": {"least": least, "ideal": ideal},
        **_prediction(race, outlook),
        "course": course_brief(race) or None,
    }


def _capacity(sport: Sport, outlook: Outlook) -> Json:
    situation = outlook.situation
    log, tomorrow = SportLog(sport, situation), situation.today + timedelta(days=1)
    if (longest := largest(log.done_before(tomorrow))) == Size():
        return {"sport": sport, "note": "None recorded in 30 days."}
    return {
        "sport": sport,
        "longest_30_days": size_shown(longest, situation.units),
        "usual_week": size_shown(usual_week(log, tomorrow, situation), situation.units),
    }


def _prediction(race: Race, outlook: Outlook) -> Json:
    """Only on the road: the formulas know nothing of ground or climbing."""
    runs, load = runs_in(outlook.situation.done), outlook.load
    best = best_recent(runs, load.thresholds, load.device, outlook.situation.today)
    if not (best and race.distance_m and race.sport == "running") or race.kind == "ultra":
        return {}
    caveat = " Marathons often take 10 min or more longer than such formulas say." if race.kind == "marathon" else ""
    beyond = is_beyond_training(race.distance_m, outlook.situation.done, outlook.situation.today)
    doubt = BEYOND_TRAINING if beyond else "Easy runs understate it."
    return {
        "predicted_time": show_time(best.by_vdot(race.distance_m)),
        "prediction_basis": f"VDOT of the best recent effort ({best.day}), on a flat road. {doubt}{caveat}",
        "beyond_training": beyond or None,
    }
