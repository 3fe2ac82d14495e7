"""Trends over all the real exports at once: nine years, three apps and long gaps."""

from tests.needs import reference

ALL_YEARS = {"start_date": "2017-01-01", "by": "month"}


async def test_years_of_real_exports_add_up_as_in_the_other_tools(chat, clock):
    clock.advance(days=200)  # past the newest sample
    for path in sorted(reference("samples/csv").glob("*.csv")):
        await chat.import_file(path.read_bytes(), "lb" if "_lb_" in path.name else "kg")
    for row in (await chat.call("muscle_balance", period="all"))["muscles"][:5]:
        for metric in ("hard_sets", "tonnage"):
            answer = await chat.call("get_trend", metric=metric, muscle=row["muscle"], **ALL_YEARS)
            assert {each["name"]: each["overall"]["value"] for each in answer["series"]}[row["muscle"]] == row[metric]
            assert "ask whether they stopped" in answer["note"]
    [best] = (await chat.call("get_trend", metric="one_rep_max", exercise="bench press", **ALL_YEARS))["series"]
    [record] = (await chat.call("get_personal_records", exercise="bench press"))["lifts"]
    assert best["overall"]["value"] == record["estimated_1rm"]["one_rep_max"]
