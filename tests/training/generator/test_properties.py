"""Whatever the gym and the person. Weights are checked by brute force from what was drawn, not by the gym's code."""

from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from app.errors import BadInput
from app.training.exercises import EQUIPMENT, MUSCLE_GROUPS, REGIONS, TAGS
from app.training.exercises.exercise import Preference
from app.training.generator.lifter import InjuryLimits
from app.training.generator.session import SessionRequest, generate, substitutes
from app.training.gyms import BAR_OF_LOAD, PRESETS, Bar, Gym, Stack
from app.training.units import KG_PER
from app.training.weights import Plate
from tests.training.generator.lifters import CATALOGUE, did, lifter

COMMON = [each.id for each in CATALOGUE.exercises if each.staple >= 2 and each.trains_muscle]
BASIC = ["barbell", "rack", "bench", "dumbbells", "kettlebell", "band", "pull_up_bar", "cable"]
sizes = st.lists(st.integers(2, 90).map(lambda half: half / 2), min_size=1, max_size=8)


@st.composite
def gyms(draw):
    unit = draw(st.sampled_from(["kg", "lb"]))
    per = KG_PER[unit]
    plates = draw(st.dictionaries(st.sampled_from([1.25, 2.5, 10, 15, 25]), st.integers(1, 5), max_size=4))
    some = st.frozensets(st.sampled_from(BASIC)) | st.frozensets(st.sampled_from(EQUIPMENT))
    equipment = draw(some | st.sampled_from(list(PRESETS.values()))) - {"plates"}
    step = draw(st.sampled_from([2.5, 5, 7])) * per
    return Gym(
        id="gym_1",
        name="Drawn",
        unit=unit,
        equipment=equipment | ({"plates"} if plates else set()),
        dumbbells_kg=tuple(each * per for each in draw(sizes)),
        kettlebells_kg=tuple(each * per for each in draw(sizes)),
        bars=tuple(Bar(kind=kind, kg=draw(st.sampled_from([10, 20, 35])) * per) for kind in BAR_OF_LOAD.values()),
        plates=tuple(Plate(kg=size * per, count=count) for size, count in plates.items()),
        stacks=(Stack(step_kg=step, top_kg=step * draw(st.integers(1, 20))),),
    )


@st.composite
def lifters(draw):
    results = st.tuples(st.floats(1, 200), st.integers(1, 20), st.integers(1, 20))
    lifts = draw(st.dictionaries(st.sampled_from(COMMON), results, max_size=12))
    opinions = st.builds(
        Preference,
        rating=st.sampled_from([None, "like", "dislike", "exclude"]),
        preferred_variant=st.none() | st.sampled_from(COMMON),
    )
    banned = draw(st.frozensets(st.sampled_from(TAGS), max_size=2))
    return lifter(
        draw(gyms()),
        done=[did(days, **lifts) for days in draw(st.sampled_from([(), (1,), (8, 4), (200,)]))],
        experience=draw(st.sampled_from(["beginner", "intermediate", "advanced"])),
        sex=draw(st.sampled_from(["male", "female", None])),
        body_kg=draw(st.none() | st.floats(40, 150)),
        preferences=draw(st.dictionaries(st.sampled_from(COMMON), opinions, max_size=10)),
        limits=InjuryLimits(
            forbidden={each.id: "Injured." for each in CATALOGUE.exercises if each.tags & banned},
            preventive=tuple(draw(st.lists(st.sampled_from(REGIONS), max_size=3))),
        ),
    )


requests = st.builds(
    SessionRequest,
    goal=st.sampled_from([None, "general", "strength", "hypertrophy", "endurance"]),
    focus=st.lists(st.sampled_from(list(MUSCLE_GROUPS.values())), max_size=2).map(tuple),
    split=st.sampled_from([None, "upper_lower", "push_pull_legs"]),
    minutes=st.integers(10, 120),
)


def possible_weights(gym, load):
    def piles(sides):
        counts = product(*(range(plate.count // sides + 1) for plate in gym.plates))
        return [sides * sum(n * plate.kg for n, plate in zip(each, gym.plates, strict=True)) for each in counts]

    held = {"dumbbells": gym.dumbbells_kg, "kettlebell": gym.kettlebells_kg, "plates": piles(1)}
    if load in BAR_OF_LOAD:
        return [bar.kg + pile for bar in gym.bars if bar.kind == BAR_OF_LOAD[load] for pile in piles(2)]
    [stack] = gym.stacks
    return {
        "dumbbell": gym.dumbbells_kg,
        "dumbbells": gym.dumbbells_kg,
        "kettlebell": gym.kettlebells_kg,
        "plate": piles(1),
        "plates": piles(2),
        "stack": [stack.step_kg * n for n in range(1, round(stack.top_kg / stack.step_kg) + 1)],
        "bodyweight": [kg for name, each in held.items() if name in gym.equipment for kg in each],
    }[load]


def check(items, person):
    gym = person.gym
    at_hand = gym.equipment | ({"bench"} if "incline_bench" in gym.equipment else set())
    for item in items:
        written = item.prescription
        exercise = CATALOGUE.get(written.exercise_id)
        assert exercise.equipment <= at_hand
        assert exercise.id not in person.limits.forbidden
        assert person.preference(exercise).rating not in ("dislike", "exclude")
        assert written.set_count >= 2
        assert (written.reps is None) != (written.seconds is None)
        assert item.reason
        if exercise.load != "band":  # a band has no weight that a gym lists
            ramp = [each.weight_kg for each in written.warmups(gym.weights_for(exercise))]
            for kg in filter(None, [written.weight_kg, *ramp]):
                assert any(abs(kg - each) < 1e-6 for each in possible_weights(gym, exercise.load))


@settings(max_examples=150)
@given(lifters(), requests)
def test_no_session_needs_equipment_a_weight_or_time_that_the_person_lacks(person, request):
    try:
        session = generate(request, person)
    except BadInput:
        assert person.limits.forbidden or person.preferences or request.focus
        return
    check(session.items, person)
    assert len({each.prescription.exercise_id for each in session.items}) == len(session.items)
    assert session.minutes <= request.minutes
    assert session == generate(request, person)


@given(lifters(), st.sampled_from(COMMON))
def test_no_stand_in_needs_what_the_person_lacks(person, old):
    try:
        items = substitutes(CATALOGUE.get(old), SessionRequest(), person)
    except BadInput as error:
        items, refusal = [], str(error)
        assert "can stand in for" in refusal
    check(items, person)
    assert old not in [each.prescription.exercise_id for each in items]
