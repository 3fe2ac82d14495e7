"""Cautions in pregnancy. None refuses: those who were active can go on."""

from collections.abc import Iterator, Mapping, Sequence

from app.training.findings import Finding, warning
from app.training.injuries.work import Work, is_harder
from app.training.sports import Sport
from app.training.strength.one_rep_max import SAME_KG

FALLS_AND_BLOWS: tuple[Sport, ...] = ("skiing", "mountain_biking", "team_sport")
HEAVY_SHARE = 0.9  # of the 1RM

_OR_ASK = "or have the person ask their midwife or doctor."


def cautions(parts: Sequence[Work], item: str, one_rep_max_kg: Mapping[str, float]) -> Iterator[Finding]:
    for each in parts:
        name, given = each.activity.name, each.activity.prescription
        if name in FALLS_AND_BLOWS:
            yield _caution(item, f"{name.replace('_', ' ')} risks a fall or a blow", "Choose another sport")
        if is_harder(each.effort, "threshold"):
            yield _caution(item, f"{each.effort} effort calls for care", "Make it easier")
        most = given and one_rep_max_kg.get(given.exercise_id)
        if given and most and (given.weight_kg or 0) > most * HEAVY_SHARE + SAME_KG:
            yield _caution(item, f"{name} at over {HEAVY_SHARE:.0%} of its 1RM calls for care", "Lower it")


def _caution(item: str, message: str, fix: str) -> Finding:
    return warning("pregnancy_caution", item, f"In pregnancy, {message}.", f"{fix}, {_OR_ASK}")
