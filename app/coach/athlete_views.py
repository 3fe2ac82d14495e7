"""What the person has said of themselves, for every answer that advice is built on."""

from app.training.profile import Profile
from app.training.values import Json

_LONGEST_TEXT = 500  # characters


def athlete_shown(profile: Profile) -> Json | None:
    """`athlete`. None for someone who has said nothing."""
    texts = {name: text for name, text in (("goals", profile.goals), ("notes", profile.notes)) if text}
    shown: Json = {name: text[:_LONGEST_TEXT] for name, text in texts.items()}
    if shown != texts:
        shown["note"] = "Cut short: get_athlete has the rest."
    return (shown | {"pregnant": True} if profile.pregnant else shown) or None
