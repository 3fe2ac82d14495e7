"""Every read that is on record, by name, and the validation of a path that the chat gives instead."""

import re
from dataclasses import field, replace
from urllib.parse import parse_qsl

from app.errors import BadInput
from app.providers.fields import dig
from app.providers.fitbod.api.client import Client
from app.providers.fitbod.api.hosts import Host, Query
from app.providers.fitbod.api.listing import WORKOUTS, Listing
from app.providers.fitbod.api.privacy import is_private
from app.training.values import Json, value

# gate-keeper holds only sign-in and the account's addresses, and no read of pyserve is on record.
_OPEN_HOSTS: tuple[Host, ...] = ("nautilus", "metros", "billing", "blimp", "gympulse")
# No dot, percent sign, colon, backslash or empty step: nothing that a server could read as another path.
_PATH = re.compile(r"(/[A-Za-z0-9_-]{1,60}){1,8}")
_SIGN_IN_ROUTE = re.compile(r"token|auth|log_?-?(in|out)|sign_?-?(in|out|up)|session|password|secret|key", re.I)
_PARAMETER = re.compile(r"[A-Za-z][A-Za-z0-9_\[\]]{0,60}=[A-Za-z0-9_,:.+ -]{0,200}")


@value
class FitbodResource:
    host: Host
    path: str
    query: Query = field(default_factory=dict)
    paged: bool = False
    filters: dict[str, str] = field(default_factory=dict)  # a plain name, to its query parameter

    def filtered(self, filters: dict[str, str]) -> "FitbodResource":
        if not filters.keys() <= self.filters.keys():
            raise BadInput(f"This view's filters are: {', '.join(self.filters) or 'none'}. Leave out any other.")
        return replace(self, query={**self.query, **{self.filters[name]: each for name, each in filters.items()}})


def _list(name: str, version: int = 3, **filters: str) -> FitbodResource:
    return FitbodResource(host="nautilus", path=f"/api/v{version}/{name}", paged=True, filters=filters)


RESOURCES = {
    "strength_score": FitbodResource(host="metros", path="/v2/muscle_strength/summary"),
    "streaks": FitbodResource(host="metros", path="/v1/user"),
    "milestones": FitbodResource(host="metros", path="/v1/user/milestones"),
    "set_goals": FitbodResource(host="metros", path="/v1/user/set_goals"),
    "body_metrics": FitbodResource(host="metros", path="/v1/user/metrics/summary"),
    "metric_definitions": FitbodResource(host="metros", path="/v1/metrics"),
    "workout_summaries": FitbodResource(host="metros", path="/v1/workouts", filters={"id": "id"}),
    "workout_count": FitbodResource(
        host="nautilus", path="/api/v2/workouts", query={"page[size]": 0, "stats[total]": "count"}
    ),
    "profile": FitbodResource(host="nautilus", path="/api/v2/user_profiles"),
    "app_settings": FitbodResource(host="nautilus", path="/api/v2/app_configs"),
    "generator_settings": FitbodResource(host="nautilus", path="/api/v3/workout_configs"),
    "priority_exercises": _list("workout_config_priority_exercises", 2),
    "cardio": _list("selected_cardio_exercises", 2),
    "devices": _list("devices", 2),
    "blocks": _list("block_data"),
    "routines": _list("workout_templates"),
    "routine_circuits": _list("circuit_templates"),
    "routine_exercises": _list("exercise_set_templates"),
    "routine_sets": _list("set_breakdown_templates"),
    "injuries": _list("user_injuries"),
    "ratings": _list("user_exercise_ratings"),
    "gyms": _list("gyms"),
    "gym_equipment": _list("gym_equipment"),
    "weights": _list("selected_equipment_weights"),
    "bands": _list("selected_resistance_bands"),
    "equipment": _list("equipment"),
    "weight_types": _list("equipment_weights"),
    "band_types": _list("resistance_bands"),
    "starting_values": _list("warm_start_values", age="filter[age]", gender="filter[gender]", height="filter[height]"),
    "exercises": _list("exercises"),
    "custom_exercises": _list("custom_exercises"),
    "exercise_details": _list("exercise_details", exercise_id="filter[exercise_id][eq]"),
    "exercise_aliases": _list("exercise_aliases"),
    "exercise_categories": _list("exercise_categorizations"),
    "exercise_equipment": _list("exercise_equipment"),
    "muscle_groups": _list("muscle_groups"),
    "primary_muscles": _list("exercise_primary_muscle_groups"),
    "secondary_muscles": _list("exercise_secondary_muscle_groups"),
    "subscription": FitbodResource(host="billing", path="/v2/subscriptions", query={"includeExpired": 1}),
    "notices": FitbodResource(host="blimp", path="/blimps"),
    "clubs": FitbodResource(host="gympulse", path="/api/v1/clubs"),
}


def resource_at(given: str) -> FitbodResource:
    """`host/path?query`. A path alone is on the host that is known to have it, else on nautilus."""
    address, _, query = given.partition("?")
    name, slash, rest = address.partition("/")
    path = slash + rest
    name = name or next((each.host for each in RESOURCES.values() if each.path == path), "nautilus")
    host = next((each for each in _OPEN_HOSTS if each == name), None)
    if host is None or not _PATH.fullmatch(path):
        raise BadInput(
            f"Give one of these hosts and a plain path, such as nautilus{WORKOUTS}?page[size]=5: "
            f"{', '.join(_OPEN_HOSTS)}. A path holds only letters, digits, _ and - between single slashes."
        )
    parameters = dict(parse_qsl(query, keep_blank_values=True))
    if not all(_PARAMETER.fullmatch(f"{key}={each}") for key, each in parameters.items()):
        raise BadInput("Give the query as plain name=value pairs, such as ?page[size]=5&page[number]=2.")
    # A filter or a sort on a withheld field would give it away bit by bit.
    if _SIGN_IN_ROUTE.search(path) or any(map(is_private, [path, *parameters, *parameters.values()])):
        raise BadInput("Routes and fields for signing in, tokens and addresses are never read. Ask for another.")
    return FitbodResource(host=host, path=path, query=parameters)


async def read(client: Client, resource: FitbodResource) -> list[object]:
    """Every item of a resource, without the reply's wrapper. A reply that is no list counts as one item."""
    if resource.paged:
        return await Listing(client, resource.path, resource.query).items()
    reply = await client.send("GET", resource.host, resource.path, query=resource.query)
    if reply.status in (400, 404, 422) and resource not in RESOURCES.values():
        raise BadInput(f"Fitbod has no such path, or refused its query (HTTP {reply.status}). Check it, or use a view.")
    reply.raise_for_status()
    body = reply.json()
    if isinstance(body, dict) and "data" in body:
        body = body["data"] or dig(body, "meta", "stats")
    return body if isinstance(body, list) else [body] if body else []


async def records(client: Client, name: str) -> list[Json]:
    """The fields of each record of a named resource, except deleted ones."""
    rows = map(flatten, await read(client, RESOURCES[name]))
    return [each for each in rows if not (each.get("deleted") is True or each.get("deleted_at"))]


def flatten(item: object) -> Json:
    """A JSON:API item as its id, attributes and relationships side by side."""
    if not isinstance(item, dict):
        return {"value": item}
    if not isinstance(item.get("attributes"), dict):
        return item
    return {**item["attributes"], **{key: item[key] for key in ("id", "relationships") if item.get(key)}}
