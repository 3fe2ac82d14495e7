"""Keeps aliases and custom exercises from becoming a way round an injury's restrictions."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager

from app.engine.consent import require_approval
from app.engine.person import Person
from app.records.exercises import OWN_EXERCISES, OwnExercises, built_in_catalogue
from app.records.injuries import REMOVED_TAGS
from app.records.injury_gate import gate_of
from app.training.exercises import Exercise, Tag
from app.training.injuries.activities import of_exercise, with_implied_tags
from app.training.injuries.gate import InjuryGate
from app.training.injuries.words import in_words
from app.training.strength.one_rep_max import SAME_KG
from app.vault.reading import Draft


@asynccontextmanager
async def guard_restrictions(person: Person, draft: Draft) -> AsyncIterator[None]:
    """Wrap any change to the person's own exercises. One that frees what an injury restricts needs their approval."""
    before, was = await gate_of(draft, person.now()), await draft.read(OWN_EXERCISES)
    yield
    now, removed = await draft.read(OWN_EXERCISES), await draft.read(REMOVED_TAGS)
    removed = {each.id: removed[each.id] for each in now.custom if each.id in removed}
    loosened, restricts = [], bool(before.injuries or _restricted_tags(before))
    for exercise in [each for each in now.custom if each not in was.custom and restricts]:
        judged = with_implied_tags(exercise, built_in_catalogue(), removed.get(exercise.id, frozenset()))
        old = before.catalogue.get(exercise.id)
        if dropped := _dropped(judged, exercise, before) | _dropped(old, exercise, before):
            loosened.append(f"Treat {exercise.name} as free of {in_words(dropped)}, which an injury restricts.")
            removed[exercise.id] = removed.get(exercise.id, frozenset()) | dropped
        elif old and (_is_rehab(old, before) or _leaves_resting_limb(old, exercise, before)):
            loosened.append(f"Redefine {old.name}, although an injury's restrictions depend on what it is.")
    draft.put(REMOVED_TAGS, removed)
    if restricts and now != was:
        after = await gate_of(draft, person.now())
        loosened += [*_deletions(was, now, before), *_renames(was, now, before, after), *_raised_caps(before, after)]
        require_approval(person.approval, loosened)


def _restricted_tags(gate: InjuryGate) -> frozenset[Tag]:
    limits = [*(each.restrictions for each in gate.injuries), *filter(None, (each.restricted for each in gate.returns))]
    return frozenset(tag for each in limits for tag in each.forbidden | each.capped)


def _dropped(old: Exercise | None, new: Exercise | None, gate: InjuryGate) -> frozenset[Tag]:
    """Restricted tags that the one has and the other lacks. What is unknown is refused, so it frees nothing."""
    if not (old and old.tags and new) or new.tags is None:
        return frozenset()
    return (old.tags - new.tags) & _restricted_tags(gate)


def _is_rehab(exercise: Exercise, gate: InjuryGate) -> bool:
    return any(dose.exercise_id == exercise.id for each in gate.injuries for dose in each.rehab)


def _leaves_resting_limb(old: Exercise, new: Exercise, gate: InjuryGate) -> bool:
    left = of_exercise(old).limbs - of_exercise(new).limbs
    return any(each.restrictions.resting in left for each in gate.injuries)


def _deletions(was: OwnExercises, now: OwnExercises, gate: InjuryGate) -> Iterator[str]:
    """A deleted exercise could come back under other tags."""
    for id in sorted({each.id for each in was.custom} - {each.id for each in now.custom}):
        exercise = gate.catalogue.get(id)
        if exercise and exercise.tags is not None and (not gate.allows(exercise) or gate.is_capped(exercise)):
            yield f"Delete the exercise {exercise.name}, which an injury restricts."


def _renames(was: OwnExercises, now: OwnExercises, before: InjuryGate, after: InjuryGate) -> Iterator[str]:
    for name in sorted({name for name, _ in _ids_by_name(was) ^ _ids_by_name(now)}):
        old, new = before.catalogue.place(name).exercise, after.catalogue.place(name).exercise
        if old and new and old.id != new.id and (_dropped(old, new, before) or _leaves_resting_limb(old, new, before)):
            yield f'Make "{name}" mean {new.name}. It now means {old.name}, which an injury restricts.'


def _ids_by_name(own: OwnExercises) -> set[tuple[str, str]]:
    return {*own.aliases.items(), *((name, each.id) for each in own.custom for name in (each.name, *each.aliases))}


def _raised_caps(before: InjuryGate, after: InjuryGate) -> Iterator[str]:
    """A name that moves takes its logged weights along."""
    for id in sorted({id for weights in after.working_kg.values() for id in weights}):
        if old := before.catalogue.get(id):
            was, now = before.most_kg(old), after.most_kg(old)
            if was is not None and now is not None and now > was + SAME_KG:
                weights = [before.units.say_weight(each) for each in (was, now)]
                yield f"Raise the injury's cap on {old.name} from {weights[0]} to {weights[1]}."
