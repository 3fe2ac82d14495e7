"""The strength tools on real exports. Run with -s for the figures in docs/strength.md."""

from collections import Counter

from tests.needs import reference


async def test_real_exports_are_placed_and_every_set_is_accounted_for(spotter, clock):
    clock.advance(days=365)  # past the newest sample
    sets = Counter()
    for path in sorted(reference("samples/csv").glob("*.csv")):
        chat = await spotter.join()
        await chat.import_file(path.read_bytes(), "kg")
        answer = await chat.call("muscle_balance", period="all")
        found = {kind: sum(each["sets"] for each in answer.get(kind, [])) for kind in ("unplaced", "not_strength")}
        found["placed"] = answer["placed_sets"]
        assert sum(found.values()) >= (await chat.call("list_workouts", limit=1))["totals"]["working_sets"]
        sets.update(found)
        records, estimates = await chat.call("get_personal_records"), await chat.call("estimate_1rm")
        assert records["lifts"]
        assert "truncated" not in records | estimates
        # One file has no weighted set of 12 reps or fewer.
        assert bool(estimates["lifts"]) == any("estimated_1rm" in each for each in records["lifts"])
    print(dict(sets))  # noqa: T201
    assert sets["placed"] / (sets["placed"] + sets["unplaced"]) >= 0.95
