"""Tools for planning weeks and seasons."""

from app.coach.arguments import DateRange
from app.coach.person import Person
from app.coach.planning import brief, programs, races, season, week_views, weeks
from app.gateway.tool import reads, writes
from app.training.values import Json


@reads
async def get_week_brief(person: Person, query: brief.BriefQuery) -> Json:
    """Read before planning a week: free days, restrictions, volume, size limits, key workouts, targets."""
    return await brief.get_week_brief(person, query)


@reads
async def get_week_plan(person: Person, query: DateRange) -> Json:
    """Planned workouts (done, missed, blocked...) with fresh findings, and the gym app's schedule.
    Default: this week onward."""
    return await week_views.get_week_plan(person, query)


@writes(destructive=True, idempotent=True)
async def update_weekly_plan(person: Person, update: weeks.PlanUpdate) -> Json:
    """Replace the days named, up to 21 ahead. Unless sport is rest, give intensity, purpose and a size. A step ends
    on duration_min, distance, reps, until_* or else the lap button. Targets: [low,high] or [zone]; pace ["4:50","5:10"]
    per km/mi (swim: 100); speed in km/h or mph; css_offset in seconds."""
    return await weeks.update_weekly_plan(person, update)


@reads
async def get_season(person: Person, query: season.SeasonQuery) -> Json:
    """Races, phases, key workouts, race readiness, program. id: one race or program version."""
    return await season.get_season(person, query)


@writes(destructive=True, idempotent=False)
async def save_race(person: Person, entry: races.RaceEntry) -> Json:
    """Add a race (name, date, sport), or change one or its result by id."""
    return await races.save_race(person, entry)


@writes(destructive=True, idempotent=True)
async def save_program(person: Person, entry: programs.ProgramEntry) -> Json:
    """Save the program (a row per week and sport: total and longest), or set the phase from today."""
    return await programs.save_program(person, entry)
