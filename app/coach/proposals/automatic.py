"""What Spotter proposes of its own accord: a debrief after a race, and moving on from an overdue phase."""

from datetime import timedelta

from app.coach.planning.situation import Outlook
from app.coach.proposals.proposing import propose_automatically
from app.engine.person import Person
from app.records.proposals import Call
from app.training.season.rules import RECOVERY_WEEKS, Phase

# Where no race's draft says what follows.
_AFTER: dict[Phase, Phase] = {"base": "build", "taper": "recovery", "recovery": "base"}


async def propose_due(person: Person, outlook: Outlook) -> None:
    """Nothing runs while a person is away, so these are raised by the first look after their time has come."""
    position, season, today = outlook.position, outlook.situation.season, outlook.situation.today
    draft = season.draft(outlook.situation.settings.templates)
    for race in position.to_debrief:
        day = max(today, race.last_day + timedelta(days=1))
        undrafted: Phase = "recovery" if day <= race.last_day + timedelta(weeks=RECOVERY_WEEKS) else "maintenance"
        phase = next((each.phase for each in draft if each.holds(day)), undrafted)
        reason = f"The race of {race.day} is over. Approving sets the phase to {phase}."
        call = _entering(phase, f"After {race.name}.")
        await propose_automatically(person, f"debrief/{race.id}", call, title=f"Debrief {race.name}", reason=reason)
    if (span := position.span) and position.overdue_days and not position.to_debrief:
        phase = next((each.phase for each in draft if each.holds(today)), _AFTER.get(span.phase, "maintenance"))
        ended = f"The {span.phase} phase was to end on {span.end}."
        await propose_automatically(
            person,
            f"overdue/{span.phase}/{span.start}/{span.end}",
            _entering(phase, ended),
            title=f"Debrief the {span.phase} phase",
            reason=f"{ended} Approving sets the phase to {phase}.",
        )


def _entering(phase: Phase, reason: str) -> Call:
    return Call(tool="save_program", arguments={"phase": phase, "phase_reason": reason})
