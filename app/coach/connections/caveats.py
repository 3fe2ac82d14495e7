"""What may be missing from a page or a chart, in words for the person. A notice is worded for the chat model."""

from app.engine.person import Notice, Person
from app.training.sources import title

DAMAGED = "Some stored records are damaged and left out, so data may be missing here. The host can restore a backup."
_BEHIND = {
    "needs_reconnect": "needs you to sign in again",
    "failing": "did not finish syncing",
    "importing": "is still importing",
    "late": "has not answered yet",
}


def caveats(person: Person) -> list[str]:
    """For all that has been read so far. What a `limited` sign-in can read is enough for a chart."""
    return list(dict.fromkeys(caveat(each) for each in person.notices.values() if each.state != "limited"))


def is_syncing(person: Person) -> bool:
    return any(each.state in ("late", "importing") for each in person.notices.values())


def caveat(notice: Notice) -> str:
    if notice.source is None or notice.state not in _BEHIND:
        return DAMAGED if notice.state == "damaged" else notice.message
    return f"{title(notice.source)} {_BEHIND[notice.state]}, so some of its data may be missing here."
