"""The three writes that another project documents. Their replies are not on record, so these have no body."""

from starlette.responses import JSONResponse, Response


def create_workout(account, data):
    if "id" in data or _holds_id(data["attributes"]):
        return JSONResponse({"errors": [{"detail": "data.attributes.id should be type integer_id"}]}, 400)
    account.add(_with_ids(data["attributes"]))
    return Response(status_code=201)


def edit_workout(account, key, data, *, merging):
    """Whether Fitbod replaces nested lists or merges them by id is unknown, so this can do either."""
    if data.get("id") != key or key not in account.workouts:
        return Response(status_code=400)
    sent = _with_ids(data["attributes"])
    del sent["updated_at"]
    account.edit(key, **(_merged(account.workouts[key], sent) if merging else sent))
    account.edit(key)
    return Response(status_code=200)


def add_equipment(account, data):
    if {"gym_id", "equipment_id"} & data.get("attributes", {}).keys():
        return Response(status_code=400)
    ids = {f"{name}_id": int(each["data"]["id"]) for name, each in data["relationships"].items()}
    account.put("gym_equipment", **ids, **data.get("attributes", {}))
    return Response(status_code=201)


def _holds_id(node):
    if isinstance(node, dict):
        return bool(node.keys() & {"id", "_id", "external_id"}) or _holds_id(list(node.values()))
    return isinstance(node, list) and any(map(_holds_id, node))


def _with_ids(workout):
    for place, entry in enumerate(workout["exercise_sets"]):
        entry.setdefault("id", f"entry-{place}")
        for number, each in enumerate(entry["set_breakdown"]["individual_sets"]):
            each.setdefault("_id", f"set-{place}-{number}")
    return workout


def _merged(old, new):
    if isinstance(old, dict) and isinstance(new, dict):
        return old | {key: _merged(old.get(key), each) for key, each in new.items()}
    if isinstance(old, list) and isinstance(new, list):
        return list(_merged(*({each.get("id") or each["_id"]: each for each in rows} for rows in (old, new))).values())
    return new
