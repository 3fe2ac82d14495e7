"""Paging through workouts, newest first. A cursor carries its filter, so it means the same whatever is sent with it."""

import base64
from datetime import date, time

from pydantic import TypeAdapter

from app.errors import BadInput
from app.training.merging import order
from app.training.workouts import Workout

type Position = tuple[date, time, str]  # of the last workout shown, as `order` gives it


def write_cursor[F](form: TypeAdapter[tuple[F, Position]], wanted: F, last_shown: Workout) -> str:
    return base64.urlsafe_b64encode(form.dump_json((wanted, order(last_shown)), exclude_none=True)).decode()


def read_cursor[F](form: TypeAdapter[tuple[F, Position]], cursor: str) -> tuple[F, Position]:
    try:
        wanted, (day, clock, id) = form.validate_json(base64.urlsafe_b64decode(cursor))
    except ValueError:
        raise BadInput("This cursor is not one of ours. Pass next_cursor exactly as given, or leave it out.") from None
    return wanted, (day, clock.replace(tzinfo=None), id)
