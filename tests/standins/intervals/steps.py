"""A description as intervals.icu parses it: eagerly, and without ever complaining."""

import re

_REPEAT = re.compile(r"(?:^|\s)(\d+)\s*x$", re.IGNORECASE)
_TIME = re.compile(r"(?=\d)(?:(\d+)h)?(?:(\d+)m)?(?:(\d+)s)?")
_DISTANCE = re.compile(r"(\d+(?:\.\d+)?)(mtr|km|mi)")
_WATTS = re.compile(r"(\d+)w?-(\d+)w")
_METRES = {"mtr": 1, "km": 1000, "mi": 1609.34}


def parsed(description):
    steps, block = [], None
    for line in map(str.strip, description.splitlines()):
        if line.startswith("-"):
            (steps if block is None else block).extend(_step(line[1:]))
        elif repeat := _REPEAT.search(line):
            steps.append({"reps": int(repeat[1]), "text": line, "steps": (block := [])})
        elif not line:
            block = None
    for each in steps:
        if "reps" in each:
            each |= {"distance": 0, "duration": each["reps"] * sum(step["duration"] for step in each["steps"])}
    return {"steps": steps, "duration": sum(each["duration"] for each in steps)}


def _step(line):
    """The first length counts, even in the cue, and `400m` is minutes. Without one the step vanishes."""
    words = line.split()
    for place, word in enumerate(words):
        cue = {"text": " ".join(words[:place])} | _power(line)
        if found := _DISTANCE.fullmatch(word):
            metres = float(found[1]) * _METRES[found[2]]
            return [cue | {"distance": metres, "duration": round(metres / 3)}]
        if found := _TIME.fullmatch(word):
            hours, minutes, seconds = map(int, found.groups("0"))
            return [cue | {"duration": total}] if (total := hours * 3600 + minutes * 60 + seconds) else []
    return []


def _power(line):
    """The only target whose parsed form is on record."""
    found = _WATTS.search(line)
    return {"power": {"start": int(found[1]), "end": int(found[2]), "units": "w"}} if found else {}
