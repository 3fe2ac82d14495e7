import pytest

from app.providers.intervals.api.read_back import first_difference

WATTS = {"start": 200, "end": 240, "units": "w"}


@pytest.mark.parametrize(
    ("target", "power", "kept"),
    [
        ("200-240w", WATTS, True),
        ("200-240w intensity=warmup", WATTS | {"start": 200.0}, True),
        ("200-240w", WATTS | {"end": 250}, False),
        ("200-240w", WATTS | {"units": "other"}, False),
        ("200-240w", None, False),
        ("Z2", WATTS, True),
        ("Z2", None, True),
        ("Z2 HR", None, True),
        ("Z2 HR", WATTS, False),
        ("90-95% LTHR", WATTS, False),
        ("4:50-5:10/km Pace", None, True),
    ],
)
def test_watts_must_come_back_as_sent_and_nothing_else_as_power(target, power, kept):
    line = f"- Work 10m {target}"

    found = first_difference(line, {"steps": [{"duration": 600, "power": power}]})

    assert found == (None if kept else f'"{line}" came back with another target')
