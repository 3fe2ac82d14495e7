"""Today's training as the person reads it: what is planned or scheduled, with its sets or steps, and what is done."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from app.coach.followup.audit import Audit
from app.coach.planning.situation import Outlook
from app.coach.snapshot.cautions import no_training_today, why_refused
from app.coach.strength.previews import NOT_POSSIBLE, PreviewQuery, preview_session
from app.coach.wording import dates_in_words, prescribed_in_words, size_in_words
from app.engine.person import Person
from app.engine.results import plain
from app.errors import BadInput
from app.records import history
from app.records.lifting_program import replay_of
from app.records.published import COPIES
from app.records.routines import routines_on
from app.training.planned import PlannedWorkout, Repeat, Step, StepTarget
from app.training.plans.pairing import Pair
from app.training.plans.targets import size_of
from app.training.plans.titles import length_of, title_of
from app.training.programs.program import NEXT
from app.training.sentences import capitalized
from app.training.sources import GYM_APP, title
from app.training.sports import Sport
from app.training.units import Units, rounded, show_pace
from app.training.values import Json
from app.training.workouts import Workout

_NOT_TODAY = "Not today"
_STATES = {"moved": "Done on another day", "different_sport": "Swapped", "done": "Done"}
_STEP_KINDS = {"warmup": "Warm-up", "cooldown": "Cool-down"}
_TARGET_UNITS = {"heart_rate": "bpm", "power": "W", "cadence": "a minute"}
_GAUGE_UNITS = {"heart_rate": "bpm", "power": "W", "calories": "kcal"}

type Line = tuple[str, str]  # an exercise or a step, and how much of it


@dataclass(frozen=True)
class AgendaItem:
    title: str
    about: str = ""
    state: str | None = None  # None while it is to do
    lines: Sequence[Line] = ()
    warnings: Sequence[str] = ()
    notes: str | None = None

    @property
    def barred(self) -> bool:
        return self.state == _NOT_TODAY


async def agenda(person: Person, audit: Audit) -> list[AgendaItem]:
    outlook, today = audit.outlook, audit.outlook.situation.today
    pairs, done = audit.between(today, today), await history.between(person.store, today, today)
    others = [each for each in done if all(pair.done != each for pair in pairs)]
    items = [await _planned(person, each, outlook) for each in pairs]
    items += await _unplanned_lifting(person, outlook, pairs, done)
    return items + [_done(each, outlook.situation.units) for each in others]


async def _planned(person: Person, pair: Pair, outlook: Outlook) -> AgendaItem:
    """A workout that may not be done is never set out as if it might."""
    workout, situation = pair.planned, outlook.situation
    if workout.sport == "rest":
        return AgendaItem("Rest day", workout.purpose or "", notes=workout.notes)
    if pair.done:
        return replace(_done(pair.done, situation.units), title=_title(workout), state=_STATES[pair.state])
    item = AgendaItem(_title(workout), _about(workout, outlook))
    if why := why_refused(workout.id, outlook):
        return replace(item, state=_NOT_TODAY, warnings=[f"{capitalized(why)}.", *_causes(workout, outlook)])
    if no_training_today(outlook):
        return replace(item, state=_NOT_TODAY)
    if workout.exercises or workout.program_day:
        item = await _with_lifts(person, item, PreviewQuery(id=workout.id))
    steps = [_step(each, workout, situation.units) for each in workout.steps]
    return replace(item, lines=[*steps, *item.lines], notes=workout.notes)


def _title(workout: PlannedWorkout) -> str:
    return workout.name if workout.name else capitalized(title_of(workout))


def _about(workout: PlannedWorkout, outlook: Outlook) -> str:
    what = f"{workout.intensity or ''} {workout.sport}".replace("_", " ").strip()
    size = size_in_words(workout.whole_size(outlook.situation.speeds), outlook.situation.units)
    start = [f"at {workout.clock:%H:%M}"] if workout.clock else []
    return capitalized(", ".join([f"at most {what}" if workout.up_to else what, *size, *start]))


def _causes(workout: PlannedWorkout, outlook: Outlook) -> list[str]:
    """A stop explains itself."""
    found = (each.finding for each in outlook.review.concerns if each.refuses and workout.id in each.ids)
    return [] if outlook.situation.gate.stopped else list(dict.fromkeys(dates_in_words(it.message) for it in found))


def _done(workout: Workout, units: Units) -> AgendaItem:
    sport = workout.sport.replace("_", " ")
    about = ", ".join([sport, *size_in_words(size_of(workout), units)])
    return AgendaItem(workout.name or capitalized(sport), capitalized(about), "Done")


async def _unplanned_lifting(
    person: Person, outlook: Outlook, pairs: Sequence[Pair], done: Sequence[Workout]
) -> list[AgendaItem]:
    """The gym app's routines for today. On a day with nothing else, the lifting program's next day."""
    today = outlook.situation.today
    scheduled = await routines_on(person.store, today, today)
    covered = {id for each in done if each.log for id in each.log.routine_ids}
    covered |= {each.ref or "" for each in await person.store.read(COPIES)}  # the plan speaks for these
    wanted = [(f"Scheduled in {title(GYM_APP)}", PreviewQuery(id=id)) for id in scheduled if id not in covered]
    if not (pairs or scheduled or any(each.lifts for each in done)):
        replayed = await replay_of(person.store, today)
        if replayed and replayed.program.start <= today:
            wanted = [("Next in your lifting program", PreviewQuery(program_day=NEXT))]
    items = [await _with_lifts(person, AgendaItem("", about), query) for about, query in wanted]
    return [AgendaItem(each.title, each.about, _NOT_TODAY) for each in items] if no_training_today(outlook) else items


async def _with_lifts(person: Person, item: AgendaItem, query: PreviewQuery) -> AgendaItem:
    """As preview_session has them, without any that an injury or the gym rules out."""
    try:
        preview = plain(await preview_session(person, query))
    except BadInput:  # whose words name tools
        return replace(item, title=item.title or "Lifting", warnings=["Its exercises could not be worked out."])
    units = (await person.profile()).display_units
    found = [each for each in preview.get("findings", ()) if each["code"] != "injury_unclear"]
    barred = {each["item"] for each in found if each["code"] == "injury_restriction"}
    rows = [
        each for each in preview["exercises"] if each["exercise"] not in barred and each.get("reason") != NOT_POSSIBLE
    ]
    warnings = [f"{each['item']}: {each['message']}" for each in found if each["level"] != "note"]
    warnings += [f"{each['exercise']} is left out. {each['reason']}" for each in preview.get("left_out", ())]
    return replace(
        item,
        title=item.title or preview.get("name") or preview["program_day"],
        lines=[(each["exercise"], _sets(each, units)) for each in rows],
        warnings=list(dict.fromkeys(map(dates_in_words, warnings))),
    )


def _sets(row: Json, units: Units) -> str:
    """An app's pyramid has a weight for each set."""
    sets = [{**each, "set_count": 1} for each in row.get("opening_sets", ())] or [row]
    return " + ".join(prescribed_in_words(each, units, units) for each in sets)


def _step(step: Repeat | Step, workout: PlannedWorkout, units: Units) -> Line:
    if isinstance(step, Repeat):
        inner = (_step(each, workout, units) for each in step.steps)
        return f"{step.times} times", f"({'; '.join(f'{name.lower()} {words}' for name, words in inner)})"
    name = _STEP_KINDS.get(step.kind) or capitalized((step.sport or step.kind).replace("_", " "))
    return name, ", ".join(filter(None, _step_facts(step, workout, units)))


def _step_facts(step: Step, workout: PlannedWorkout, units: Units) -> Iterator[str | None]:
    if until := step.until:
        side = f"{step.until_direction} " if step.until_direction else ""
        yield f"until {side}{until.figure} {_GAUGE_UNITS[until.gauge]}"
    else:
        yield length_of(step, workout) or "as long as you like"
    yield from (_target(each, step.sport or workout.family or "other", units) for each in step.targets)
    yield from (each and each.replace("_", " ") for each in (step.stroke, step.gear))
    yield step.notes


def _target(target: StepTarget, sport: Sport, units: Units) -> str:
    if target.measure == "css_offset":
        return f"critical swim speed {target.low or 0:+g} s"
    if not (target.low and target.high):
        return f"{target.measure.replace('_', ' ')} zone {target.zone}"
    if target.measure in _TARGET_UNITS:
        return f"{rounded(target.low)}–{rounded(target.high)} {_TARGET_UNITS[target.measure]}"
    return " to ".join(dict.fromkeys(show_pace(each, sport, units) or "" for each in (target.low, target.high)))
