"""Input schemas as chat clients can use them, and arguments as chat clients really send them."""

import json
from typing import Any

from pydantic import BaseModel, ValidationError

from app.errors import BadInput
from app.training.values import Json

# Bounds are enforced with a clear error, and left out here to keep the tool list small.
_LISTED = ("type", "description", "enum", "format", "required", "default")
_PROBLEMS_SHOWN = 10


def schema_of(model: type[BaseModel]) -> Json:
    """Plain and inline: clients mangle `$ref` and nullable `anyOf`."""
    root = model.model_json_schema()
    return _inline(root, root.get("$defs", {}))


def _inline(node: Json, definitions: Json) -> Json:
    if "$ref" in node:
        beside = {key: each for key, each in node.items() if key != "$ref"}
        return _inline(definitions[node["$ref"].rpartition("/")[2]] | beside, definitions)
    if "anyOf" in node:
        [only] = [each for each in node["anyOf"] if each.get("type") != "null"]
        return _inline(only | {key: each for key, each in node.items() if key != "anyOf"}, definitions)
    if "const" in node:
        node = node | {"enum": [node["const"]]}
    listed = {key: node[key] for key in _LISTED if node.get(key)}
    if "properties" in node:
        listed.pop("description", None)  # a model's docstring is written for programmers
        listed["properties"] = {name: _inline(each, definitions) for name, each in node["properties"].items()}
    if "items" in node:
        listed["items"] = _inline(node["items"], definitions)
    return listed


def parse[M: BaseModel](model: type[M], schema: Json, arguments: Json) -> M:
    try:
        return model.model_validate(repaired(arguments, schema))
    except ValidationError as error:
        problems = [_problem(each, schema) for each in error.errors(include_input=False)[:_PROBLEMS_SHOWN]]
        raise BadInput("Nothing was done. " + " ".join(problems)) from None


def repaired(given: Any, schema: Json) -> Any:
    kind = schema.get("type")
    if kind in ("array", "object") and isinstance(given, str):
        given = _decode(given, kind)
    if kind == "array" and isinstance(given, list):
        return [repaired(each, schema.get("items", {})) for each in given]
    if kind == "object" and isinstance(given, dict) and (known := schema.get("properties")):
        return {
            name: repaired(each, known.get(name, {}))
            for name, each in given.items()
            if name not in known or not _is_left_out(each, known[name])
        }
    if kind in ("number", "integer") and isinstance(given, bool):
        return str(given)  # refused, where pydantic would take it for 1 or 0
    return str(given) if kind == "string" and type(given) is int else given


def _decode(text: str, kind: str) -> Any:
    try:
        decoded = json.loads(text)
    except (ValueError, RecursionError):
        decoded = text
    return [decoded] if kind == "array" and not isinstance(decoded, list) else decoded


def _is_left_out(given: Any, schema: Json) -> bool:
    """Clients fill optional arguments with null, "null" or "". Only for free text can "" mean something."""
    free_text = schema["type"] == "string" and not schema.keys() & {"enum", "format"}
    return given is None or given == "null" or (given == "" and not free_text)


def _problem(error: Any, schema: Json) -> str:
    *parents, last = error["loc"] or ("arguments",)
    place = "".join(f"[{step}]" if isinstance(step, int) else f".{step[:40]}" for step in (*parents, last)).lstrip(".")
    if error["type"] != "extra_forbidden":
        return f"{place}: {error['msg'].removeprefix('Value error, ').rstrip('.')}."
    if place == "to":
        return "to: unknown argument. Doing this in an app is not built. Leave out 'to', and Spotter's own serves."
    for step in parents:
        schema = schema["items"] if isinstance(step, int) else schema["properties"][step]
    return f"{place}: unknown argument. Known here: {', '.join(schema['properties']) or 'none'}."
