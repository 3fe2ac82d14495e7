"""One line for each figure, and the list of missed targets."""

import sys

missed = []


def say(line):
    sys.stdout.write(f"{line}\n")
    sys.stdout.flush()


def report(what, figure, limit=None, detail=""):
    verdict = "" if limit is None else f"target {limit}: {'met' if figure <= limit else 'MISSED'}"
    missed.extend([what] * verdict.endswith("MISSED"))
    say(f"{what:<66}{figure:>8.2f}  {verdict:<20}{detail}")
