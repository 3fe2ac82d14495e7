"""Only a workout that is over is sent to an app, where it may be there for good."""

from datetime import datetime, timedelta

from app.errors import BadInput

_SLACK = timedelta(minutes=10)  # "I started at six, for about an hour" is often said a little before seven


def require_over(start: datetime, lasting_s: float, now: datetime) -> None:
    """`start` is in the person's zone."""
    now_there = now.astimezone(start.tzinfo)
    if start.timestamp() > now.timestamp() or start.timestamp() + lasting_s > (now + _SLACK).timestamp():
        raise BadInput(
            f"That workout is not over yet: it is {now_there:%H:%M} for this person. Check start_time and duration_min."
        )
