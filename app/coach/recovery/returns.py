"""What a check-in does to a staged return. It can start one at once; only the athlete can shorten one."""

from datetime import date

from app.records.returns import reported_returns
from app.training.findings import Finding, warning
from app.training.injuries.rules import PAIN_LIMIT
from app.training.recovery.days import CheckIn
from app.training.recovery.returns import SEE_DOCTOR, hurts, needs_doctor
from app.vault.reading import Reader


async def return_findings(reader: Reader, said: CheckIn, today: date) -> list[Finding]:
    found = []
    for each in await reported_returns(reader, today):
        if each.injury and each.start == said.day and each.first_stage == 1 and hurts(said, each.injury):
            message = f"Pain is over {PAIN_LIMIT}/10, so the {each.label} starts again on {said.day}, at stage 1."
            fix = "Use assess_injury before any training that loads it."
            found.append(warning("return_pain", each.injury.place, message, fix))
        if needs_doctor(each) and said.had_fever and each.away_since <= said.day < each.start and each.ends >= today:
            message = f"The fever has lasted {each.days_away} days. {SEE_DOCTOR}"
            found.append(warning("see_doctor", "fever", message, "Tell the person, and plan rest."))
    return found


async def describe_shortening(before: Reader, after: Reader, day: date, today: date) -> list[str]:
    """In plain sentences, the returns that taking back a day's report cuts short.

    Today's `ill` without a fever is the person's to correct until the day is over.
    """
    left = await reported_returns(after, today)
    return [
        f"Take back what you reported for {day}, which shortens or ends your {each.label}."
        for each in await reported_returns(before, today)
        if each.ends >= today and each not in left and not (each.cause == "illness" and day == today)
    ]
