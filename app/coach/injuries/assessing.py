"""Assessing an injury: the questions, then the record that the answers lead to. It never loosens anything."""

from dataclasses import replace
from typing import Annotated

from app.coach.injuries import views
from app.coach.injuries.conflicts import save_and_recheck
from app.coach.injuries.entry import InjuryReference, RedFlags, find_injury
from app.engine.arguments import resolved
from app.engine.person import Person
from app.engine.writes import Outcome
from app.errors import BadInput
from app.records import injuries
from app.records.exercises import catalogue_of
from app.training.exercises import REGIONS, Region
from app.training.injuries import assessment, changes, rules
from app.training.injuries.injury import worse
from app.training.values import Json
from app.vault.reading import Draft


class Assessment(InjuryReference):
    pain: Annotated[assessment.Timing, resolved(assessment.timing_named)] | None = None
    swelling: Annotated[assessment.Swelling, resolved(assessment.swelling_named)] | None = None
    red_flags: RedFlags = None
    dry_run: bool = False


async def assess_injury(person: Person, answers: Assessment) -> Json:
    pregnant = bool((await person.profile()).pregnant)
    flags = assessment.flags_in(answers.notes or "", pregnant=pregnant).union(*answers.red_flags or ())
    urgent = assessment.stops_training(flags)
    if urgent and not (answers.id or answers.region) and (stop := await injuries.open_stop(person.store)):
        answers = answers.model_copy(update={"id": stop.id})
    known = await find_injury(person.store, answers)
    region = answers.region or (known.region if known else "chest" if urgent else None)
    if region is None:
        raise BadInput(f"Give the region: {', '.join(REGIONS)}.")
    severity = assessment.severity_of(answers.pain, answers.swelling, flags)
    questions = _questions(answers, region, pregnant=pregnant)
    if severity is None:
        return {
            "region": region,
            "questions": questions | {"notes": [*assessment.BACKGROUND, assessment.REGIONAL[region][0]]},
            "next": "Nothing is recorded yet. Ask the red flags outright, then call again with the answers; "
            "red_flags lists those answered yes, or is [].",
        }
    today, units = await person.today(), (await person.profile()).display_units

    async def change(draft: Draft) -> Outcome:
        old = await find_injury(draft, answers.model_copy(update={"region": region}))
        if old and not old.is_open:
            raise BadInput("That injury is resolved. Leave out id to record this as a new one.")
        injury = old or await injuries.new_injury(draft, person.now(), region, severity, answers.id)
        injury = answers.apply_facts(injury, today)
        injury = changes.with_severity(injury, worse(injury.severity, severity), await catalogue_of(draft))
        every_flag = tuple(sorted({*injury.red_flags, *flags}))
        injury = replace(injury, red_flags=every_flag, no_training=injury.no_training or urgent)
        if old and old.clinician and set(every_flag) > set(old.red_flags):  # the clinician did not know of this
            injury = replace(injury, clinician=None, rehab=(), also_forbidden=old.restrictions.forbidden)
        await injuries.put(draft, injury := changes.with_worsening_counted(old, injury) if old else injury)
        kept = f"The answers suggest {severity}. Lowering it needs save_injury and the person's approval."
        return Outcome(
            id=injury.id,
            status="repeated" if injury == old else "saved",
            shown={
                "injury": views.full(injury, units),
                "possibilities": None if urgent else f"No diagnosis, but often: {assessment.REGIONAL[region][1]}.",
                "still_to_ask": None if urgent else questions or None,
                "note": kept if injury.severity != severity else None,
            },
        )

    return await save_and_recheck(person, change, dry_run=answers.dry_run)


def _questions(answers: Assessment, region: Region, *, pregnant: bool) -> Json:
    """By the argument that takes the answer."""
    every = {
        "red_flags": assessment.flag_questions(legs=rules.LIMB_OF[region] != "arms", pregnant=pregnant),
        "pain": assessment.TIMING,
        "swelling": assessment.SWELLING,
    }
    return {name: question for name, question in every.items() if getattr(answers, name) is None}
