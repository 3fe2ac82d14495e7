"""Assessing an injury: the questions, then the record that the answers lead to. It never loosens anything."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from app.coach.arguments import AS_TEXT, resolved
from app.coach.exercises.personal import catalogue_of
from app.coach.injuries import records, views
from app.coach.injuries.conflicts import save_and_recheck
from app.coach.injuries.entry import Located
from app.coach.person import Person
from app.coach.writes import Outcome
from app.errors import BadInput
from app.training.exercises import REGIONS, Region
from app.training.injuries import assessment, changes, rules
from app.training.injuries.assessment import RedFlag, Swelling, Timing
from app.training.injuries.injury import worse
from app.training.values import Json
from app.vault.reading import Draft

_Flags = Annotated[frozenset[RedFlag], resolved(assessment.flags_named), AS_TEXT]


class Assessment(Located):
    pain: Annotated[Timing, resolved(assessment.timing_named)] | None = None
    swelling: Annotated[Swelling, resolved(assessment.swelling_named)] | None = None
    red_flags: Annotated[list[_Flags] | None, Field(max_length=20)] = None
    dry_run: bool = False


async def assess_injury(person: Person, answers: Assessment) -> Json:
    flags = assessment.flags_in(answers.notes or "").union(*answers.red_flags or ())
    urgent = assessment.stops_training(flags)
    known = await records.meant(person.store, answers)
    region = answers.region or (known.region if known else "chest" if urgent else None)
    if region is None:
        raise BadInput(f"Give the region: {', '.join(REGIONS)}.")
    severity, questions = assessment.severity_of(answers.pain, answers.swelling, flags), _questions(answers, region)
    if severity is None:
        return {
            "region": region,
            "questions": questions | {"notes": [*assessment.BACKGROUND, assessment.REGIONAL[region][0]]},
            "next": "Nothing is recorded yet. Ask the red flags outright, then call again with the answers; "
            "red_flags lists those answered yes, or is [].",
        }
    today, units = await person.today(), (await person.profile()).display_units

    async def change(draft: Draft) -> Outcome:
        old = await records.meant(draft, answers.model_copy(update={"region": region}))
        if old and not old.is_open:
            raise BadInput("That injury is resolved. Leave out id to record this as a new one.")
        injury = answers.described(old or await records.fresh(draft, person.now(), region, severity, answers.id), today)
        injury = changes.with_severity(injury, worse(injury.severity, severity), await catalogue_of(draft))
        every_flag = tuple(sorted({*injury.red_flags, *flags}))
        injury = replace(injury, red_flags=every_flag, no_training=injury.no_training or urgent)
        if old and old.clinician and set(every_flag) > set(old.red_flags):  # the clinician did not know of this
            injury = replace(injury, clinician=None, rehab=(), also_forbidden=old.restrictions.forbidden)
        await records.put(draft, injury := changes.counted(old, injury) if old else injury)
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


def _questions(answers: Assessment, region: Region) -> Json:
    """By the argument that takes the answer."""
    every = {
        "red_flags": assessment.flag_questions(legs=rules.LIMB_OF[region] != "arms"),
        "pain": assessment.TIMING,
        "swelling": assessment.SWELLING,
    }
    return {name: question for name, question in every.items() if getattr(answers, name) is None}
