"""Girths and body fat, which the document keeps apart from weight. Girths are in cm, whatever the profile's unit."""

from app.providers.fields import between, positive
from app.providers.opengym.api.document import day_of
from app.training.body import WeighIn
from app.training.values import Json

_LIMBS = {"upperArm": "arm"} | {limb: limb for limb in ("forearm", "wrist", "thigh", "calf", "ankle")}
# openGym's name for each, to Spotter's.
SITES = {site: site for site in ("neck", "shoulders", "chest", "waist", "abdomen", "hips")} | {
    f"{theirs}{side}": f"{side.lower()}_{ours}" for theirs, ours in _LIMBS.items() for side in ("Left", "Right")
}


def read_measurements(entry: Json) -> WeighIn | None:
    """None for an entry with no date. The person's own fields are left out, since not all are lengths."""
    if (day := day_of(entry.get("d"))) is None:
        return None
    girths = {ours: cm for theirs, ours in SITES.items() if (cm := positive(entry.get(theirs)))}
    fat = between(entry.get("bodyFat"), 2, 75)
    return WeighIn(source="opengym", key=entry["d"], day=day, body_fat_pct=fat, measurements_cm=girths)
