"""Taking changes back as the chat does."""

from contextlib import contextmanager

from tests.standins.opengym.server import reply


@contextmanager
def losing_answers(gym):
    """openGym stores the next write, and from then on gives no answer."""

    def go_silent():
        gym.instead_of_put_reply.append(reply(502))
        for route in (("GET", "/api/data"), ("GET", "/api/data/rev"), ("PUT", "/api/data")):
            gym.instead[route] += [reply(502)] * 10

    gym.before_put = go_silent
    yield
    gym.before_put = None
    gym.instead.clear()


async def latest(chat):
    return (await chat.call("undo_change"))["changes"][0]


async def undo(chat, **arguments):
    return await chat.call("undo_change", id=(await latest(chat))["id"], **arguments)


async def refused_undo(chat, change):
    findings = await chat.findings("undo_change", id=change["id"])
    return [each for each in findings if each["level"] == "refuse"]


async def delete(chat, id):
    return await chat.call("delete_item", id=id, dry_run=False)


def squat_program(weight):
    """As arguments of save_program."""
    return {
        "goal": "Squats",
        "days": [{"name": "A", "exercises": [{"exercise": "back squat", "scheme": "3x5"}]}],
        "schemes": [{"name": "3x5", "sets": [{"count": 3, "reps": 5}]}],
        "lifts": [{"exercise": "back squat", "weight": weight}],
    }
