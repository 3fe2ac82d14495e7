"""Resources. Many clients never show them to the model, so each listed one repeats what a read tool answers."""

from dataclasses import dataclass, field

from mcp import MCPError, types

from app.engine.person import Person
from app.engine.results import compact
from app.gateway import charts
from app.gateway.calls import call_or_raise
from app.training.values import Json

_JSON = "application/json"


@dataclass(frozen=True)
class Resource:
    name: str
    description: str
    tool: str
    arguments: Json = field(default_factory=dict)
    keys: tuple[str, ...] = ()  # of the tool's answer; none means all


RESOURCES = {
    "coach://athlete/profile": Resource("athlete_profile", "Profile, goals, thresholds and zones.", "get_athlete"),
    "coach://plan/current": Resource("current_plan", "The plan from this week on, and what is done.", "get_week_plan"),
    "coach://config/training": Resource(
        "training_settings",
        "Weekly targets, commitments, safety limits and race templates.",
        "get_athlete",
        keys=("units", "week_start", "planning"),
    ),
    "coach://coaching/decisions": Resource(
        "coaching_decisions", "Decisions, with reasons and review dates.", "get_coach_memory", {"kind": "decisions"}
    ),
    "coach://context/now": Resource(
        "current_time",
        "The person's own date and time.",
        "get_athlete",
        keys=("today", "weekday", "local_time", "timezone", "trips", "week_start_date", "note"),
    ),
    "coach://coaching/doctrine": Resource("coaching_method", "How to coach.", "get_guide", {"topic": "method"}),
}

LISTED = [
    types.Resource(uri=uri, name=each.name, description=each.description, mime_type=_JSON)
    for uri, each in RESOURCES.items()
]


async def read_resource(person: Person, uri: str) -> types.ReadResourceResult:
    if uri == charts.VIEW_URI:  # unlisted, since only the tool's listing leads to it
        return types.ReadResourceResult(contents=[charts.view()])
    if (resource := RESOURCES.get(uri)) is None:
        message = f"Resource not found. The resources are: {', '.join(RESOURCES)}."
        raise MCPError(types.INVALID_PARAMS, message, {"uri": uri})
    answer = await call_or_raise(person, resource.tool, resource.arguments)
    text = compact({key: answer.get(key) for key in resource.keys or answer})
    return types.ReadResourceResult(contents=[types.TextResourceContents(uri=uri, mime_type=_JSON, text=text)])
