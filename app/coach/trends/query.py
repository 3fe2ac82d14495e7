"""What get_trend can be asked, and which arguments each metric takes."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import Field, ModelWrapValidatorHandler, ValidationError, model_validator
from pydantic_core import InitErrorDetails, PydanticCustomError

from app.engine.arguments import AS_TEXT, Arguments, Day, Name, SportName, resolved
from app.training.choices import choose
from app.training.exercises import Muscle, muscles_named
from app.training.findings import Finding, refusal
from app.training.plausibility import HEART_RATES
from app.training.trends.periods import Days

type Metric = Literal[
    "hard_sets", "tonnage", "workouts", "duration_min", "distance", "one_rep_max", "sleep_hours", "hrv", "resting_hr",
    "bodyweight", "pace_at_hr", "sets", "sleep_vs_lifting", "shoes",
]  # fmt: skip

_DATES = ("start_date", "end_date")
_SERIES = ("by", *_DATES, "compare_start_date", "compare_end_date")
_TAKES: dict[Metric, tuple[str, ...]] = {
    "hard_sets": ("exercise", "muscle", *_SERIES),
    "tonnage": ("exercise", "muscle", *_SERIES),
    "workouts": ("sport", *_SERIES),
    "duration_min": ("sport", *_SERIES),
    "distance": ("sport", *_SERIES),
    "one_rep_max": ("exercise", *_SERIES),
    "sleep_hours": _SERIES,
    "hrv": _SERIES,
    "resting_hr": _SERIES,
    "bodyweight": _SERIES,
    "pace_at_hr": ("heart_rate", *_SERIES),
    "sets": ("exercise", *_DATES, "cursor"),
    "sleep_vs_lifting": ("exercise", *_DATES),
    "shoes": (),
}


def _period_named(word: str) -> str:
    return choose(word, "period", ("week", "month"), {"weekly": "week", "monthly": "month"})


class MetricQuery(Arguments):
    """Not a `DateRange`, whose check would hide all the others that `check_query` makes."""

    metric: Annotated[Metric, resolved(lambda word: choose(word, "metric", get_args(Metric.__value__), {}))]
    exercise: Name | None = None
    muscle: Annotated[tuple[Muscle, ...], resolved(muscles_named), AS_TEXT] | None = None
    sport: Annotated[SportName, AS_TEXT] | None = None
    heart_rate: Annotated[float, Field(ge=HEART_RATES[0], le=HEART_RATES[1])] | None = None
    by: Annotated[Literal["week", "month"], resolved(_period_named)] = "week"
    start_date: Day | None = None
    end_date: Day | None = None
    compare_start_date: Day | None = None
    compare_end_date: Day | None = None
    cursor: Annotated[str, Field(max_length=1200)] | None = None

    @model_validator(mode="wrap")
    @classmethod
    def _with_every_problem(cls, given: Any, validate: ModelWrapValidatorHandler[Self]) -> Self:
        """An argument that cannot be read must not hide what is wrong with the others."""
        try:
            return validate(given)
        except ValidationError as error:
            problems = [(each["loc"], each["type"], each["msg"]) for each in error.errors()]
        unread = {place[0] for place, _, _ in problems}
        if "metric" not in unread:
            rest = validate({name: each for name, each in given.items() if name not in unread})
            others = (each for each in check_query(rest, date.max) if each.item not in unread)
            problems += [((each.item,), each.code, f"{each.message} {each.fix}") for each in others]
        details = [
            InitErrorDetails(type=PydanticCustomError(code, text), loc=place, input=None)
            for place, code, text in problems
        ]
        raise ValidationError.from_exception_data(cls.__name__, details)


@dataclass(frozen=True)
class Ranges:
    asked: Days
    compared: Days | None = None

    @property
    def both(self) -> list[Days]:
        return [self.asked, self.compared] if self.compared else [self.asked]

    def __contains__(self, day: date) -> bool:
        return any(day in each for each in self.both)


def ranges_of(query: MetricQuery, today: date, usual_weeks: int) -> Ranges:
    """Neither goes beyond today."""
    end = min(query.end_date or today, today)
    asked = Days(start=query.start_date or end - timedelta(days=7 * usual_weeks - 1), end=end)
    if query.compare_start_date and query.compare_end_date:
        return Ranges(asked, Days(start=query.compare_start_date, end=min(query.compare_end_date, today)))
    return Ranges(asked)


def takes(metric: Metric, argument: str) -> bool:
    return argument in _TAKES[metric]


def check_query(query: MetricQuery, today: date) -> list[Finding]:
    findings = [*_check_arguments(query), *check_dates("", query.start_date, query.end_date, today)]
    if takes(query.metric, "compare_start_date"):
        start, end = query.compare_start_date, query.compare_end_date
        findings += check_dates("compare_", start, end, today)
        if bool(start) != bool(end):
            missing = "compare_end_date" if start else "compare_start_date"
            findings.append(refusal("missing_argument", missing, "A comparison needs both its dates.", "Give it."))
    return findings


def _check_arguments(query: MetricQuery) -> Iterator[Finding]:
    metric, fitting = query.metric, {"metric", *_TAKES[query.metric]}
    if metric in ("pace_at_hr", "shoes") and query.sport == "running":
        fitting.add("sport")  # it says nothing new
    for name, field in MetricQuery.model_fields.items():
        if name not in fitting and getattr(query, name) not in (field.default, ""):
            others = ", ".join(each for each, taken in _TAKES.items() if name in taken)
            yield refusal("unused_argument", name, f"{metric} does not take it.", f"Leave it out. It is for {others}.")
    if not query.exercise and (metric == "one_rep_max" or (metric == "sets" and not query.cursor)):
        yield refusal("missing_argument", "exercise", f"{metric} is of one lift.", "Give its name or id.")
    if query.muscle and query.exercise and "muscle" in fitting:
        yield refusal("unused_argument", "muscle", "A series is of a muscle or an exercise.", "Give only one of them.")


def check_dates(prefix: str, start: date | None, end: date | None, today: date) -> Iterator[Finding]:
    name = f"{prefix}start_date"
    if start and end and start > end:
        yield refusal("dates_out_of_order", name, f"It is after {prefix}end_date.", "Swap them.")
    if start and min(start, end or start) > today:
        yield refusal("future_date", name, f"It is still to come: it is {today} for this person.", "Give a past date.")
