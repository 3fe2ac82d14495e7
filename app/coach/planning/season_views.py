"""Races, phases and the program as the chat reads them."""

from collections.abc import Iterable, Sequence
from datetime import date

from app.training.findings import refused
from app.training.plans.brief import Allowance
from app.training.plans.program_checks import forbidden_targets
from app.training.plans.situation import Situation
from app.training.season.programs import PhaseSpan, Program, WeekTarget
from app.training.season.races import Race, sport_priority
from app.training.season.rules import Phase
from app.training.season.season import Season, SeasonPosition
from app.training.season.templates import Edits, template
from app.training.units import Units, minutes, rounded, show_time
from app.training.values import Json


def race_shown(race: Race, today: date, units: Units) -> Json:
    result = race.result
    return {
        "id": race.id,
        "name": race.name,
        "date": race.day,
        "days_to_go": (race.day - today).days if race.day >= today else None,
        "sport": race.sport,
        "kind": race.kind,
        "priority": race.priority,
        "distance": units.show_distance(race.distance_m),
        "days": race.days if race.days > 1 else None,
        "goal_time": race.goal_s and show_time(race.goal_s),
        "climb_m": rounded(race.climb_m),
        "altitude_m": rounded(race.altitude_m),
        "surface": race.surface,
        "url": race.url,
        "notes": race.notes,
        "result": result and (show_time(result.seconds) if result.seconds else result.outcome),
        "debrief": result and result.notes,
    }


def race_in_brief(race: Race, today: date) -> Json:
    days = (race.day - today).days
    return {"id": race.id, "name": race.name, "date": race.day, "days_to_go": days if days >= 0 else None}


def priority_shown(season: Season, today: date) -> Json:
    return {sport: round(100 * share) for sport, share in sport_priority(season.upcoming(today), today).items()}


def span_shown(span: PhaseSpan) -> Json:
    return {"phase": span.phase, "start_date": span.start, "end_date": span.end, "reason": span.reason}


def position_shown(position: SeasonPosition, today: date) -> Json:
    """Small enough for a snapshot."""
    origin = {"from": "declared" if position.declared else "draft", "overdue_days": position.overdue_days}
    return {
        "phase": position.span and span_shown(position.span) | origin | {"draft_says": position.suggested},
        "program_week": position.program_week,
        "next_race": position.next_race and race_in_brief(position.next_race, today),
        "to_debrief": [race_in_brief(each, today) for each in position.to_debrief] or None,
    }


def phases_shown(spans: Iterable[PhaseSpan], season: Season, edits: Edits, today: date) -> list[Json]:
    """Those that are not over, each with its key workouts."""
    races = {each.id: each for each in season.races}
    return [
        span_shown(each) | {"race": race.name} | _key_workouts(race, each.phase, edits)
        for each in spans
        if (each.end or today) >= today and (race := races.get(each.race_id or ""))
    ]


def week_in_season(day: date, situation: Situation, allowed: Sequence[Allowance]) -> Json:
    season, edits = situation.season, situation.settings.templates
    phase, race = season.phase_on(day, edits), season.position(situation.today, edits).goal_race
    program = season.program
    forbidden = forbidden_targets(program, situation) if program else []
    targets = [_week(each, situation.units, each in forbidden) for each in program.targets_on(day)] if program else []
    # Key workouts are long or fast, so they are not suggested while anything speaks against the race's effort.
    eased = race and any(each.effort_up_to for each in allowed if each.sport in race.sports)
    hindered = race and (refused(situation.gate.sport(race.sport, "race")) or eased or situation.gate.pregnant)
    return {
        "phase": phase,
        "goal_race": race and race_in_brief(race, situation.today),
        **(
            _within(allowed, race, _key_workouts(race, phase or "base", edits), situation)
            if race and not hindered
            else {}
        ),
        "program": targets or None,
    }


def program_shown(program: Program, situation: Situation, *, in_full: bool) -> Json:
    forbidden = forbidden_targets(program, situation)
    return {
        "id": program.id,
        "version": program.version,
        "goal": program.goal,
        "start_date": program.start,
        "end_date": program.end,
        "week_count": program.weeks,
        "current_week": program.week_on(situation.today),
        "review_dates": program.review_days or None,
        "weeks": [_week(each, situation.units, each in forbidden) for each in program.targets] if in_full else None,
    }


def _key_workouts(race: Race, phase: Phase, edits: Edits) -> Json:
    shape = template(race.kind, edits)
    return {"key_workouts": shape.key_workouts.get(phase), "long_workout_min": shape.long_workout_min(phase)}


def _within(allowed: Sequence[Allowance], race: Race, advice: Json, situation: Situation) -> Json:
    """The phase's long workout is for someone who has built up to it. A triathlon's is the ride."""
    sport = "cycling" if "cycling" in race.sports else race.sports[0]
    most = next((each.longest_min(situation.speeds.get(sport)) for each in allowed if each.sport == sport), None)
    usual = advice["long_workout_min"]
    now = usual and [min(each, most or each) for each in usual]
    return advice | {"long_workout_min": now, "phase_long_workout_min": usual}


def _week(target: WeekTarget, units: Units, forbidden: bool) -> Json:
    return {
        "week": target.week,
        "sport": target.sport,
        "focus": target.focus,
        "duration_min": minutes(target.volume.duration_s) or (None if target.volume.distance_m else 0),
        "distance": units.show_distance(target.volume.distance_m),
        "longest_min": minutes(target.longest.duration_s),
        "longest_distance": units.show_distance(target.longest.distance_m),
        "reason": target.reason,
        "conditional": forbidden or None,
    }
