"""Recording, changing and deleting an injury."""

from dataclasses import replace

from app.coach.injuries import views
from app.coach.injuries.conflicts import save_and_recheck
from app.coach.injuries.entry import InjuryEntry, InjuryReference, find_injury
from app.engine.consent import NeedsApproval, require_approval
from app.engine.person import Person
from app.engine.writes import Outcome, save
from app.errors import BadInput
from app.records import injuries
from app.records.exercises import catalogue_of
from app.records.injury_gate import gate_of
from app.records.memory import PAST_RESTRICTIONS
from app.records.profile import PROFILE
from app.training.findings import Finding, warning
from app.training.followup import past_restrictions
from app.training.injuries import changes, rules
from app.training.injuries.assessment import flags_in
from app.training.injuries.injury import Injury, Resolution, Restrictions
from app.training.sources import title
from app.training.values import Json
from app.vault.reading import Draft


async def save_injury(person: Person, entry: InjuryEntry) -> Json:
    """Whatever tightens is saved at once, even where the same call also asks to loosen something."""
    today, profile = await person.today(), await person.profile()
    units, split = profile.display_units, False

    async def change(draft: Draft) -> Outcome:
        nonlocal split
        catalogue = await catalogue_of(draft)
        old = await _find_existing(draft, entry)
        before = old or await _new_injury(person, draft, entry)
        after = entry.apply_to(before, today, catalogue, units)
        if not before.is_open and after.is_open:  # it starts afresh, so nothing that was allowed comes along unasked
            before = await injuries.new_injury(draft, person.now(), before.region, after.severity, before.id)
            before = replace(before, side=after.side, onset=after.onset, notes=after.notes, source=after.source)
            before = replace(before, worsenings=after.worsenings + 1)
            after = entry.apply_to(before, today, catalogue, units)
        loosened = changes.describe_loosening(before, after, catalogue, units)
        if split := bool(loosened) and not (person.approval or entry.dry_run):
            after = changes.without_loosening(before, after, catalogue)
        else:
            require_approval(person.approval, loosened)
        if old and after != old:
            after = replace(after, resolution=await _resolution(person, draft, old, after))
        await injuries.put(draft, after := changes.with_worsening_counted(old, after) if old else after)
        return Outcome(
            id=after.id if old or not entry.dry_run else None,
            status="repeated" if after == old and (split or not entry.id) else "saved",
            shown={"injury": views.full(after, units) | ({} if old or not entry.dry_run else {"id": None})},
            findings=_warn_of_red_flags(entry, after, pregnant=bool(profile.pregnant)),
        )

    answer = await save_and_recheck(person, change, dry_run=entry.dry_run)
    if not split:
        return answer
    stopped = NeedsApproval()
    stopped.done = {} if answer["status"] == "repeated" else answer
    stopped.rest = _loosening_arguments(entry) | {"id": answer["id"]}
    raise stopped


async def delete_injury(person: Person, id: str, dry_run: bool) -> Json:
    units = (await person.profile()).display_units

    async def change(draft: Draft) -> Outcome:
        injury, stored = await find_injury(draft, InjuryReference(id=id)), await draft.read(injuries.INJURIES)
        if injury is None:
            [unclear] = [each for each in stored.unclear if each.id == id]
            shown = views.question(unclear) | {"ask": None}
            require_approval(person.approval, [f"Ignore an injury that {title(unclear.source)} lists for you."])
        else:
            shown = views.full(injury, units)
            if not _is_recent_mistake(injury, person):
                freed = changes.removed_restrictions(injury.restrictions, Restrictions(), injury.name)
                running = (await gate_of(draft, person.now())).returns
                freed += [f"End your {each.label}." for each in running if each.injury and each.injury.id == id]
                require_approval(person.approval, [f"Delete the record of your {injury.label}.", *freed])
        known, others = (each for each in stored.known if each.id != id), (u for u in stored.unclear if u.id != id)
        draft.put(injuries.INJURIES, replace(stored, known=tuple(known), unclear=tuple(others)))
        return Outcome(id=id, shown={"deletes": shown})

    return await save(person, change, dry_run=dry_run)


async def _new_injury(person: Person, draft: Draft, entry: InjuryEntry) -> Injury:
    if not (entry.region and entry.severity) and not (entry.region and entry.status == "resolved"):
        raise BadInput("Give region and severity, or the id of an injury. If severity is unclear, use assess_injury.")
    injury = await injuries.new_injury(draft, person.now(), entry.region, entry.severity or "mild", entry.id)
    if entry.status != "resolved":
        return injury
    if entry.id:
        require_approval(person.approval, [f"Treat the injury that {title(injury.source)} lists for you as over."])
    return replace(injury, status="resolved")


async def _resolution(person: Person, draft: Draft, old: Injury, new: Injury) -> Resolution | None:
    """Resolving starts a return from the injury as it stood, whatever else the call lowers. Nothing else moves it."""
    past, calendar = await draft.read(PAST_RESTRICTIONS), (await draft.read(PROFILE)).calendar
    if old.is_open and not new.is_open:
        began = replace(old, first_onset=min(old.away_since, new.away_since))
        return past_restrictions.resolved(began, past, person.now(), calendar)
    return past_restrictions.resolution_of(old, past, calendar)


async def _find_existing(draft: Draft, entry: InjuryEntry) -> Injury | None:
    """Without an id, "resolved" may tell of an old injury. It is neither the open one, nor to be recorded twice."""
    found = await find_injury(draft, entry)
    if entry.id or entry.status != "resolved":
        return found
    if found and not (entry.onset and (found.onset or found.recorded_at.date()) - entry.onset > rules.EARLIER_EPISODE):
        return found
    alike = [each for each in (await draft.read(injuries.INJURIES)).known if each.region == entry.region]
    if not entry.onset and (still_open := [each for each in alike if each.is_open]):
        choices = ", ".join(f"{each.id} ({each.place})" for each in still_open)
        raise BadInput(f"To resolve an open injury give its id: {choices}. To record an old one, give its onset.")
    return next((each for each in alike if (each.side, each.onset) == (entry.side, entry.onset)), None)


def _is_recent_mistake(injury: Injury, person: Person) -> bool:
    recent = person.now() - injury.recorded_at <= rules.DELETE_WITHIN
    untouched = not (injury.worsenings or injury.resolution)
    return recent and untouched and injury.severity == "mild" and injury.source == "spotter"


def _loosening_arguments(entry: InjuryEntry) -> Json:
    """The entry as arguments again, without the facts that are saved at once."""
    rest = entry.model_dump(exclude_defaults=True, exclude={*InjuryReference.model_fields, "restrictions", "clinician"})
    if entry.restrictions is not None:
        rest["restrictions"] = sorted({tag for tags in entry.restrictions for tag in tags})
    if entry.clinician:
        advised = entry.clinician.restrictions()
        minutes = {"run_minutes": advised.run_minutes} if "run" in advised.capped else {}
        rest["clinician"] = {"forbidden": sorted(advised.forbidden), "capped": sorted(advised.capped), **minutes}
    return rest


def _warn_of_red_flags(entry: InjuryEntry, injury: Injury, *, pregnant: bool) -> tuple[Finding, ...]:
    flags = flags_in(entry.notes or "", pregnant=pregnant) - set(injury.red_flags)
    if not (flags and injury.is_open):
        return ()
    message = f"The notes seem to report a red flag ({', '.join(sorted(flags))}), which makes an injury severe."
    fix = "Ask the person, and if so give it to assess_injury with this id."
    return (warning("red_flag", injury.place, message, fix),)
