"""Real exports give their known totals all the way from the import page to the chat."""

import pytest

from tests.reference.test_csv_readers import SAMPLES, expected, sample
from tests.web.client import visiting


@pytest.mark.parametrize("name", SAMPLES)
async def test_a_real_export_gives_its_totals_however_often_it_is_imported(spotter, clock, name):
    clock.advance(days=365)  # past the newest sample
    want = expected(name)
    unit = {} if want["Unit"] == "in file" else {"unit": want["Unit"]}
    async with visiting(spotter) as visitor:
        await visitor.pair(units="metric")
        first, second = [await visitor.upload(sample(name), **unit) for _ in range(2)]

    totals = (await visitor.chat.call("list_workouts"))["totals"]

    assert f"{int(want['workouts']):,} new workout" in first.text
    assert ("Nothing new" in second.text, second["unchanged"]) == (True, f"Unchanged {int(want['workouts']):,}")
    assert (totals["workouts"], totals["working_sets"]) == (int(want["workouts"]), int(want["working_sets"]))
    assert totals["tonnage"] == pytest.approx(float(want["tonnage_kg"]), abs=0.1)
