"""The tools that write, in the order of the list."""

from app.coach import athlete, check_ins, deleting
from app.coach.body import bodyweight
from app.coach.connections import status
from app.coach.exercises import own_exercises
from app.coach.followup import remembering
from app.coach.injuries import assessing, saving
from app.coach.planning import programs, races, schedule, weeks
from app.coach.proposals import answering, proposing
from app.coach.proposals.calls import proposable
from app.coach.publishing import publish
from app.coach.strength import (
    gym_editing,
    routine_editing,
)
from app.coach.undo import undoing
from app.coach.workouts import logbook
from app.engine.person import Person
from app.gateway.schemas import parse, repaired, schema_of
from app.gateway.tool import writes
from app.training.values import Json


async def propose_change(person: Person, entry: proposing.ProposalEntry) -> Json:
    """The held call's arguments are checked and repaired as its own tool's would be."""
    model = proposable(entry.tool).arguments
    schema = schema_of(model)
    parse(model, schema, entry.arguments)
    return await proposing.propose_change(person, entry, repaired(entry.arguments, schema))


WRITES = [
    writes(
        athlete.update_athlete,
        "Change the profile. What is left out stays as it is. Paces are M:SS per km or mi (swim: per 100). test: a "
        "ride's avg_power sets ftp; a race's distance sets threshold_pace. Set pregnant once told.",
        open_world=True,
    ),
    writes(
        bodyweight.log_bodyweight,
        "Log a weigh-in or measurements (default today). Logging a date again corrects it.",
        open_world=True,
    ),
    writes(
        remembering.remember,
        "Add a note by kind, or change one by id. decision: text, reason; later outcome, status (active, completed, "
        "superseded, cancelled). response: text (the training), outcome, tolerated, load_change_pct, pattern (e.g. "
        "volume_tolerance, recovery_speed). anomaly: id, and status asked or their answer as text.",
        idempotent=False,
    ),
    writes(
        logbook.log_workout,
        "Log a finished workout (default today), or correct any workout by id; exercises replaces the whole list, "
        "edit_sets changes, adds or deletes single sets (set: from 1, as get_workout lists them, warm-ups included). "
        "List every set. Figures are in the person's units. Give start_time if known, so that it merges with the "
        "watch's record. Repeating a call within 10 minutes logs nothing new.",
        idempotent=False,
        open_world=True,
    ),
    writes(
        deleting.delete_item,
        "Delete one thing by its id. It only previews until dry_run is false. Copies of a workout in Garmin, Fitbod "
        "or a file are hidden here, not deleted there.",
        open_world=True,
    ),
    writes(
        undoing.undo_change,
        "Without id, lists the latest changes. With a change's id, puts a workout, weigh-in, routine, lifting program "
        "or plan back as it was, within 30 days.",
        open_world=True,
    ),
    writes(
        assessing.assess_injury,
        "Use for any new pain. With region alone, returns the questions to ask. With the answers, records the injury "
        "and restricts training at once. Not a diagnosis.",
        open_world=True,
    ),
    writes(
        saving.save_injury,
        "Record an injury (region, severity) or update one by id. Tightening applies at once and lists the plan's "
        "conflicts. Resolving or loosening waits for the person's approval on their page.",
        open_world=True,
    ),
    writes(
        check_ins.check_in,
        "Record how the person is (default today); adds to that day. Returns today's readiness. soreness, pain and rpe "
        "are 0-10. pain needs its region, one a call. rpe rates the day's workout. fever: 38 °C or more. red_flags "
        "stop all training.",
        open_world=True,
    ),
    writes(
        weeks.update_weekly_plan,
        "Replace the days named, up to 21 ahead. Unless sport is rest, give intensity, purpose and a size. A step ends "
        "on duration_min, distance, reps, until_* or else the lap button. Targets: [low,high] or [zone]; pace "
        '["4:50","5:10"] per km/mi (swim: 100); speed in km/h or mph; css_offset in seconds. '
        'moves puts workouts on other days by id. program_day (a name or "next") replaces exercises.',
    ),
    writes(
        races.save_race,
        "Add a race (name, date, sport), or change one or its result by id.",
        idempotent=False,
    ),
    writes(
        programs.save_program,
        "Save the program (a row per week and sport: total and longest), or set the phase from today. "
        "Or the lifting program: days in rotation, schemes, and lifts' weights (see get_guide lifting_programs). "
        "Later, lifts alone resets a weight ([] to change only its goal); start_date begins afresh.",
    ),
    writes(
        propose_change,
        "Hold a write tool's exact call for the person's answer, with a preview. Tool \"progression\" takes "
        "{exercise}. With exception, asks them to allow an update_weekly_plan workout refused for injury or size.",
        destructive=False,
    ),
    writes(
        answering.answer_proposal,
        "Give the person's own answer. Approval applies the exact change, once. One that loosens safety can only be "
        "rejected here.",
        open_world=True,
    ),
    writes(
        publish.publish_plan,
        "Send the plan (default: today on) to the Garmin or intervals.icu calendar, and lifting to openGym, or "
        "withdraw it. Sends only changes.",
        open_world=True,
    ),
    writes(
        gym_editing.save_gym,
        "Add a gym, or change one by name or id. equipment, add and remove take everyday names, or full_gym, "
        "garage_gym, hotel_gym, bodyweight. Each other list replaces the old one. count is of single plates. to "
        "fitbod: only add.",
        open_world=True,
    ),
    writes(
        routine_editing.build_routine,
        "Save a routine, checked against the gym, or edit one by id. exercises is the whole list, but an exercise "
        "keeps the fields you leave out. weight is per dumbbell. Neighbours with one superset label alternate.",
        idempotent=False,
        open_world=True,
    ),
    writes(
        schedule.set_gym_schedule,
        "Put openGym routines (ids or names) on days; other days stay. day is a weekday or a YYYY-MM-DD date. routines "
        "[] is rest; clear hands a date back to the week. Setting a weekday ends a running rotation.",
        open_world=True,
    ),
    writes(
        status.sync_sources,
        "Refresh from the connected apps now, fill gaps in sleep, readiness and load, and import the baseline (body, "
        "zones, records, habits); the person's own entries stay. dry_run shows the cost. Reads refresh by themselves "
        "every 5 minutes, so use it only at onboarding or for something just finished, edited or missing.",
        destructive=False,
        queued=False,
    ),
    writes(
        own_exercises.save_exercise,
        "Save aliases or preferences for an exercise; an empty value clears one. Giving muscles or similar_to (an "
        "exercise to copy) makes a custom exercise: search first. Aliases merge histories, so confirm them with the "
        "person.",
        open_world=True,
    ),
]
