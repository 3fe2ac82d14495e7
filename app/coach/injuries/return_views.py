"""Staged returns as results show them."""

from collections.abc import Iterator
from datetime import date

from app.training.injuries.activities import of_sport
from app.training.injuries.gate import InjuryGate
from app.training.injuries.returns import LEAST_MINUTES, Return, Stage
from app.training.injuries.words import in_words
from app.training.sentences import capitalized
from app.training.sports import Sport
from app.training.values import Json


def returning_shown(gate: InjuryGate, day: date) -> list[Json] | None:
    """`returning`: each return as it stands on a day from today on, the strictest first."""
    return [
        {
            "cause": each.cause,
            "sport": each.sport,
            "injury_id": each.injury and each.injury.id,
            "stage": stage.number,
            "stage_ends": each.last_day_of(stage),
            "ends": each.ends,
            "limits": limits_in_words(each, stage, day),
        }
        for each, stage in stages_on(gate, day)
    ] or None


def stages_on(gate: InjuryGate, day: date) -> list[tuple[Return, Stage]]:
    """Without a break that says nothing new, as the one that every injury brings along."""
    staged = [(each, stage) for each in gate.returns if (stage := each.stage_on(day))]
    telling = [(each, stage) for each, stage in staged if not _adds_nothing(each, stage, staged, gate)]
    return sorted(telling, key=lambda pair: pair[1].number)


def limits_in_words(found: Return, stage: Stage, day: date) -> str:
    said = "; ".join(_limits(found, stage, day))
    limits = found.restricted
    if limits and not limits.no_training and (tags := limits.forbidden | limits.capped):
        said = f"for {in_words(tags)}: {said}"
    rest = f"No training through {found.start}. Then " if found.rests_on(day) else ""
    return f"{rest}{said}." if rest else f"{capitalized(said)}."


def _limits(found: Return, stage: Stage, day: date) -> Iterator[str]:
    if found.sport != "strength":
        sports = [found.sport] if found.sport else [each for each in found.habits.usual_s if _covers(found, each)]
        timed = {each: limits.minutes for each in sports if (limits := found.limits(each, day)) and limits.minutes}
        times = [f"{sport.replace('_', ' ')} {most} min" for sport, most in timed.items()]
        others = [] if found.sport else [f"{'other sports' if times else 'each sport'} {LEAST_MINUTES} min"]
        yield f"effort up to {stage.effort}"
        yield f"at most {', '.join([*times, *others])} a day"
    if found.sport in (None, "strength"):
        yield f"lifts up to {stage.weight_share:.0%} of their weight before"


def _covers(found: Return, sport: Sport) -> bool:
    return found.covers(sport, of_sport(sport, "hard"))


def _adds_nothing(found: Return, stage: Stage, staged: list[tuple[Return, Stage]], gate: InjuryGate) -> bool:
    if not (sport := found.sport):
        return False
    # An injury's return covers only some lifts.
    others = [(each, its) for each, its in staged if not each.sport and (sport != "strength" or not each.injury)]
    outdone = any(its.number <= stage.number and _covers(each, sport) for each, its in others)
    return outdone or any(each.code == "injury_restriction" for each in gate.sport(sport))
