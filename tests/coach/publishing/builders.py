from tests.coach.planning.builders import lifting, sets, workout


def run(offset, minutes=30, name="Easy", **more):
    return workout(offset, duration_min=minutes, name=name, **more)


def bench(offset, weight=60, **more):
    return lifting(offset, sets("barbell bench press", 3, weight), name="Bench", **more)


async def publish(chat, **arguments):
    return await chat.call("publish_plan", dry_run=False, **arguments)


def states(answer):
    return [(each["date"][-2:], each["to"], each["state"]) for each in answer["workouts"]]


def writes(world):
    return [(call.method, call.path.split("/")[2]) for call in world.garmin.calls("/workout-") if call.method != "GET"]


def our_routines(gym):
    return [each for each in gym.state()["routines"] if "(Spotter" in each["name"]]


def edit_gym(gym, change):
    """As the person would in the app."""
    state = gym.state()
    change(state)
    gym.seed(state)
