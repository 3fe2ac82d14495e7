"""What a call of a write tool did, in one sentence that suits both the person and their chat."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from textwrap import shorten
from typing import Any

from app.coach.body.weigh_in_entry import CM_PER, length_unit_of
from app.coach.undo.words import action_of, kind_of, lift_in_words, workout_facts, workout_in_words
from app.coach.wording import dates_in_words, day_in_words, in_plain_words, listed, prescribed_in_words, with_count
from app.records.undos import Undo
from app.training.sources import title
from app.training.units import Units, rounded
from app.training.values import Json
from app.training.workouts import Workout

_MAX_NAMED = 6
_QUOTED_CHARS = 120
_NOT_A_CHANGE = ("id", "dry_run", "to", "weight_unit", "distance_unit")
_WEIGHTS = ("weight", "lean_mass", "muscle_mass", "goal_weight", "weekly_rate", "increment", "starting_1rm")
# The name and the unit of a figure whose key does not read as it is.
_FIGURES = {
    "body_fat_pct": ("body fat", "%"),
    "ftp": ("FTP", " W"),
    "height_cm": ("height", " cm"),
    "max_hr": ("maximum heart rate", " bpm"),
    "resting_hr": ("resting heart rate", " bpm"),
    "threshold_hr": ("threshold heart rate", " bpm"),
    "sleep_hours": ("sleep", " h"),
    "soreness": ("soreness", "/10"),
    "rpe": ("RPE", ""),
    "timezone": ("time zone", ""),
    "unit_system": ("units", ""),
    "starting_1rm": ("starting 1RM", ""),
}


@dataclass(frozen=True)
class Write:
    """A call that has been answered. Its arguments are repaired, and its answer is `plain`."""

    tool: str
    arguments: Json
    answer: Json
    undo: Undo | None = None
    before: Workout | None = None  # the workout that it is about, if any
    after: Workout | None = None


def sentence_of(write: Write, units: Units) -> str:
    with suppress(KeyError):  # an answer that is only partial lacks the usual keys
        if write.answer.get("status") == "needs_approval" or "already_saved" in write.answer:
            return _held(write)
        return _SENTENCES[write.tool](write, units)
    return action_of(write.tool)


def _held(write: Write) -> str:
    asked = " ".join(write.answer.get("loosens", ())) or write.answer["title"]
    saved = "Saved part of a change, and asked" if "already_saved" in write.answer else "Asked"
    why = f" ({_quoted(write.answer['reason'])})" if "reason" in write.answer else ""
    return f"{saved} for approval: {dates_in_words(asked).removesuffix('.')}{why}"


def _answered(write: Write, _: Units) -> str:
    return f"{write.answer['state'].capitalize()} the proposal {_quoted(write.answer['title'])}"


def _workout(write: Write, units: Units) -> str:
    before, after = write.before, write.after
    if after is None:
        return action_of(write.tool)
    if before is None or not write.arguments.get("id"):
        name = after.name or after.sport.replace("_", " ")
        when = f" on {day_in_words(after.day)}" if write.arguments.get("date") else ""
        return _with(f"Logged {name}{when}", workout_facts(after, units))
    old, new = workout_facts(before, units), workout_facts(after, units)
    lifts = {each.name for each in after.lifts}
    changed = [
        *([f"was {workout_in_words(before)}"] if workout_in_words(before) != workout_in_words(after) else []),
        *(each for each in new if each not in old),
        *(f"without {lift_in_words(each, units)}" for each in before.lifts if each.name not in lifts),
    ]
    return _with(f"Changed {workout_in_words(after)}", changed or _asked(write))


def _weigh_in(write: Write, units: Units) -> str:
    figures = write.answer["weigh_in"]
    cm, length = CM_PER[write.answer["units"]["length"]], length_unit_of(units)
    sizes = figures.get("measurements", {}).items()
    facts = [
        *_facts({key: each for key, each in figures.items() if key in (*_WEIGHTS, "body_fat_pct")}, write, units),
        *(f"{site.replace('_', ' ')} {rounded(size * cm / CM_PER[length])} {length}" for site, size in sizes),
    ]
    return _with(f"{'Changed' if 'was' in write.answer else 'Logged'} the weigh-in of {_day(figures['date'])}", facts)


def _routine(write: Write, units: Units) -> str:
    """An edit names only the exercises that are not as they were."""
    rows, undo = write.answer["exercises"], write.undo
    old = [each for routine in undo.before.routines for each in routine.exercises] if undo else []
    new = [each for routine in undo.after.routines for each in routine.exercises] if undo else []
    staying, ids = {place for place, each in enumerate(new) if each in old}, {each.exercise_id for each in new}
    facts = [
        f"{row['exercise']} {prescribed_in_words(row, _units_of(write), units)}"
        for place, row in enumerate(rows)
        if place not in staying
    ] + [f"without {each.name}" for each in old if each.exercise_id not in ids]
    verb = "Changed" if write.arguments.get("id") else "Saved"
    return _with(f"{verb} the routine {write.answer['name']}", facts or _asked(write))


def _plan(write: Write, units: Units) -> str:
    rows, removed = write.answer["workouts"], write.answer.get("removed", ())
    facts = [_planned(each, write, units) for each in rows if each["change"] != "unchanged"]
    facts += [f"no more {_planned(each, write, units)}" for each in removed]
    return _with("Changed the plan", facts, "; ")


def _planned(row: Json, write: Write, units: Units) -> str:
    size = row if "duration_min" in row or "distance" in row else row.get("about", {})
    minutes, distance = size.get("duration_min"), size.get("distance")
    own_unit = row.get("distance_unit")  # a swim's, which the pool decides
    said = (
        row.get("name") or " ".join(in_plain_words(filter(None, (row.get("intensity"), row["sport"])))),
        minutes and f"{rounded(minutes)} min",
        distance and (f"{distance} {own_unit}" if own_unit else _distance(distance, write, units)),
    )
    return f"{', '.join(filter(None, said))} on {_day(row['date'])}"


def _published(write: Write, _: Units) -> str:
    said = []
    for state, words in (("published", "sent {} to {}"), ("withdrawn", "withdrew {} from {}")):
        apps = [each["to"] for each in write.answer["workouts"] if each["state"] == state]
        said += [words.format(with_count(apps.count(app), "workout"), title(app)) for app in dict.fromkeys(apps)]
    return _with("Published the plan", said or ["nothing had to be sent"])


def _program(write: Write, units: Units) -> str:
    answer, said = write.answer, []
    if lifting := answer.get("lifting_program"):
        weights = (
            each["exercise"] + (f" at {_weight(each['weight'], write, units)}" if "weight" in each else "")
            for each in lifting.get("tracks", ())
        )
        said.append(_with(f"Saved the lifting program {lifting.get('goal', '')}".strip(), weights))
    if program := answer.get("program"):
        length = f"{with_count(program['week_count'], 'week')} from {_day(program['start_date'])}"
        said.append(_with(f"Saved the program {program.get('goal', '')}".strip(), [length]))
    if phase := answer.get("phase"):
        said.append(f"Set the phase to {phase['phase']} from {_day(phase['start_date'])}")
    return ". ".join(said) or action_of(write.tool)


def _race(write: Write, units: Units) -> str:
    race = write.answer["race"]
    distance = [_distance(race["distance"], write, units)] if "distance" in race else []
    facts = [_day(race["date"]), *distance, f"priority {race['priority']}"]
    facts += [f"result {race['result']}"] if "result" in race else []
    return _with(f"{'Changed' if write.arguments.get('id') else 'Added'} the race {race['name']}", facts)


def _injury(write: Write, _: Units) -> str:
    if "questions" in write.answer:
        return f"Asked about pain ({write.answer['region']}), and recorded nothing yet"
    injury = write.answer["injury"]
    stop = [f"{injury['stopped']} is stopped"] if "stopped" in injury else []
    verb = "Changed" if write.arguments.get("id") else "Recorded"
    return _with(f"{verb} the injury ({_place(injury)})", [injury["severity"], injury["status"], *stop])


def _check_in(write: Write, units: Units) -> str:
    said = dict(write.answer["check_in"])
    pains = [f"pain {each['level']}/10 ({_place(each)})" for each in said.pop("pain", ())]
    flags = in_plain_words(said.pop("red_flags", ()))
    return _with(f"Checked in for {_day(write.answer['date'])}", [*flags, *pains, *_facts(said, write, units)])


def _profile(write: Write, units: Units) -> str:
    changed = {key: each.get("to") for key, each in write.answer["changed"].items()}
    return f"Changed the profile: {', '.join(_facts(changed, write, units)) or 'nothing new'}"


def _note(write: Write, _: Units) -> str:
    answer, verb = write.answer, "Changed" if write.arguments.get("id") else "Noted"
    if "decision" in answer:
        return f"{verb} the decision {_quoted(answer['decision']['text'])}"
    if "response" in answer:
        return f"{verb} the response to {_quoted(answer['response']['text'])}"
    anomaly = answer["anomaly"]
    what = f"Noted the answer {_quoted(anomaly['answer'])}" if "answer" in anomaly else "Asked"
    return f"{what} about the training of {_day(anomaly['date'])}"


def _gym(write: Write, _: Units) -> str:
    gym = write.answer["gym"]
    edits = [
        f"{word} {', '.join(in_plain_words(names))}"
        for key, word in (("add", "added"), ("remove", "removed"))
        if (names := write.arguments.get(key))
    ]
    return _with(f"Saved the gym {gym['name']}", edits or in_plain_words(gym.get("equipment", ())))


def _exercise(write: Write, units: Units) -> str:
    exercise = write.answer["exercise"]
    given = {key: exercise.get(key) for key in write.arguments if key in exercise and key != "name"}
    return _with(f"Saved the exercise {exercise['name']}", _facts(given, write, units))


def _schedule(write: Write, _: Units) -> str:
    shown = write.answer["gym_schedule"]
    held = [*(each["routines"] for each in shown["days"]), *shown["weekdays"].values()]
    names = {each["id"]: each["name"] for routines in held for each in routines}
    facts = []
    for entry in write.arguments["days"]:
        given = entry.get("routines") or ()
        routines = [names.get(each, "a routine") if each.startswith("routine_") else each for each in given]
        what = (" and ".join(routines) or "rest") if "routines" in entry else "as usual"
        facts.append(f"{what} on {_day(entry['day'])}")
    return _with("Changed the gym schedule", facts)


def _deleted(write: Write, units: Units) -> str:
    if write.before:
        return f"Deleted {workout_in_words(write.before)}"
    answer, kind = write.answer, kind_of(write.answer["id"])
    keys = ("deleted", "deletes", "weigh_in", "exercise", "gym", "routine")
    thing = next((answer[key] for key in keys if key in answer), answer)
    if isinstance(thing, str):
        return f"Deleted the {kind} {thing}"
    text = thing.get("text") or thing.get("answer")
    said = (
        thing.get("name") or thing.get("goal"),
        text and _quoted(text),
        thing.get("region") and f"({_place(thing)})",
        thing.get("sport") and f"({thing['sport'].replace('_', ' ')})",
        thing.get("date") and f"of {_day(thing['date'])}",
        thing.get("weight") and f"({_weight(thing['weight'], write, units)})",
    )
    return " ".join([f"Deleted the {kind}", *filter(None, said)])


def _facts(figures: Json, write: Write, units: Units) -> Iterator[str]:
    for key, fact in figures.items():
        name, unit = _FIGURES.get(key, (key.replace("_", " "), ""))
        if isinstance(fact, dict):
            yield f"{name} ({', '.join(_facts(fact, write, units))})"
        elif isinstance(fact, bool):
            yield name if fact else f"not {name}"
        elif fact is None or fact == []:
            yield f"no {name}"
        elif isinstance(fact, list):
            yield name if isinstance(fact[0], dict) else f"{name} {_several(fact)}"
        else:
            yield f"{name} {_weight(fact, write, units) if key in _WEIGHTS else _fact(key, fact)}{unit}"


def _several(facts: list[Any]) -> str:
    return (" to " if isinstance(facts[0], int) else " and ").join(in_plain_words(map(str, facts)))


def _fact(key: str, fact: object) -> str:
    if key in ("name", "goals", "notes"):
        return _quoted(str(fact))
    return _day(str(fact)) if key.endswith("_date") else str(fact).replace("_", " ")


def _asked(write: Write) -> list[str]:
    """For a change that shows in none of the figures."""
    return in_plain_words(key for key in write.arguments if key not in _NOT_A_CHANGE)


def _with(start: str, facts: Iterable[str], separator: str = ", ") -> str:
    return ": ".join(filter(None, (start, listed(list(facts), _MAX_NAMED, separator))))


def _units_of(write: Write) -> Units:
    """Those of the answer, which a call can choose."""
    given = write.answer.get("units", {})
    return Units().overridden(given.get("weight"), given.get("distance"))


def _weight(figure: float, write: Write, units: Units) -> str:
    return units.say_weight(_units_of(write).to_kg(figure))


def _distance(figure: float, write: Write, units: Units) -> str:
    return f"{rounded(units.show_distance(_units_of(write).to_metres(figure)), 2)} {units.distance}"


def _place(hurt: Json) -> str:
    return " ".join(in_plain_words(filter(None, (hurt.get("side"), hurt["region"]))))


def _day(text: str) -> str:
    """A date, or else a weekday."""
    try:
        return day_in_words(date.fromisoformat(text))
    except ValueError:
        return text.capitalize()


def _quoted(text: str) -> str:
    return f"“{shorten(text, _QUOTED_CHARS, placeholder='…')}”"


_SENTENCES: dict[str, Callable[[Write, Units], str]] = {
    "answer_proposal": _answered,
    "assess_injury": _injury,
    "build_routine": _routine,
    "check_in": _check_in,
    "delete_item": _deleted,
    "log_bodyweight": _weigh_in,
    "log_workout": _workout,
    "publish_plan": _published,
    "remember": _note,
    "save_exercise": _exercise,
    "save_gym": _gym,
    "save_injury": _injury,
    "save_program": _program,
    "save_race": _race,
    "set_gym_schedule": _schedule,
    "update_athlete": _profile,
    "update_weekly_plan": _plan,
}
