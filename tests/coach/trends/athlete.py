"""Runs and questions, as the chat sends them. The tests' today is Wednesday 18 March 2026."""

SIX_WEEKS = {"start_date": "2026-02-02", "end_date": "2026-03-15"}
MONDAYS = ("02-02", "02-09", "02-16", "02-23", "03-02", "03-09")


async def run(chat, day, distance, **more):
    return await chat.call("log_workout", **{"date": f"2026-{day}", "sport": "running", "distance": distance} | more)


async def series(chat, metric, **asked):
    """The only one, with the answer's note."""
    answer = await chat.call("get_trend", metric=metric, **asked)
    [only] = answer["series"]
    return only | {"note": answer.get("note", "")}


def values(found):
    return [each["value"] for each in found["points"]]
