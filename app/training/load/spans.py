"""What load has to know of workouts that are too old to weigh in it."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date

from app.training.load.points import likely_seconds
from app.training.sports import Sport
from app.training.values import value
from app.training.workouts import Workout, by_family


@value
class SportSpan:
    """From when to when a family of sports was done."""

    first: date
    last: date
    first_with_points: date | None
    last_with_points: date | None
    without_points: int  # workouts


def spans_of(workouts: Iterable[Workout]) -> dict[Sport, SportSpan]:
    """They are oldest first, and as they are `counted`."""
    return {sport: _span(done) for sport, done in by_family(workouts).items()}


def join_spans(parts: Sequence[Mapping[Sport, SportSpan]]) -> dict[Sport, SportSpan]:
    sports = dict.fromkeys(sport for each in parts for sport in each)
    return {sport: whole_span([each[sport] for each in parts if sport in each]) for sport in sports}


def whole_span(spans: Sequence[SportSpan]) -> SportSpan:
    return SportSpan(
        first=min(each.first for each in spans),
        last=max(each.last for each in spans),
        first_with_points=min((each.first_with_points for each in spans if each.first_with_points), default=None),
        last_with_points=max((each.last_with_points for each in spans if each.last_with_points), default=None),
        without_points=sum(each.without_points for each in spans),
    )


def _span(done: Sequence[Workout]) -> SportSpan:
    with_points = [each.day for each in done if each.duration_s or likely_seconds(each)]
    return SportSpan(
        first=done[0].day,
        last=done[-1].day,
        first_with_points=with_points[0] if with_points else None,
        last_with_points=with_points[-1] if with_points else None,
        without_points=len(done) - len(with_points),
    )
