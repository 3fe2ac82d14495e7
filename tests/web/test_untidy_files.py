"""What real exports hold besides the documented columns' usual values, from the import page to the chat."""

import pytest

from tests.providers.files.exports import FITBOD_HEADER, HEVY_HEADER, read, refusal, strong


def hevy(*sets, start="5 Sep 2025, 18:00"):
    rows = (f'A,"{start}",,,{name},,,{n},normal,{kg},8,,,\n' for n, (name, kg) in enumerate(sets))
    return HEVY_HEADER + "".join(rows)


def fitbod(*sets, start="2025-09-05 18:00:00 +0000"):
    return FITBOD_HEADER + "".join(f"{start},{name}, 8,{kg:.1f},0.0,0.0,0.0,0.0,false,, 1.0\n" for name, kg in sets)


def strong_sets(*sets, start="2025-09-05 18:00:00"):
    return strong(*({"date": start, "exercise": name, "weight": kg, "reps": 8} for name, kg in sets))


async def listed(visitor):
    return await visitor.chat.call("list_workouts")


async def test_other_words_for_a_set_type_mean_what_the_letters_do(ana):
    words, letters = ("WARM_UP", "É", "warm-up", "1", "FAILURE", "Drop Set", "DROP_SET"), "WWW1FDD"
    file = strong(*({"order": word} for word in words))
    assert read(file) == read(strong(*({"order": letter} for letter in letters)))

    await ana.upload(file, unit="kg")

    assert (await listed(ana))["totals"]["working_sets"] == 4
    assert "Line 2, column Set Order" in (await ana.upload(strong({"order": "X"}), unit="kg")).alert


async def test_a_month_written_as_a_marked_number_is_the_month(ana):
    await ana.upload(hevy(("Squat", 50), start="5 9월 2025, 18:00"))

    assert [each["date"] for each in (await listed(ana))["workouts"]] == ["2025-09-05"]


@pytest.mark.parametrize(
    "day",
    [
        *(
            "5 9月 2025",
            "9月 5, 2025",
            "5 9월 25",
            "2025年9月5日(金)",
            "25年9月5日",
            "2025 年 9 月 5 日",
            "2025년 9월 5일",
        ),
        *("5 thg 9 2025", "5 tháng 9, 2025", "5 九月 2025", "2025. 9. 5 월요일", "5 sept 2025"),
    ],
)
def test_a_marked_month_is_read_wherever_it_stands(day):
    assert read(hevy(("Squat", 50), start=f"{day}, 18:00"))[0].key == "hevy:2025-09-05T18:00"


@pytest.mark.parametrize(
    ("day", "said"), [("5 9 2025", "day or the month comes first"), ("5 13月 2025", "no such date")]
)
def test_an_unmarked_or_impossible_month_is_refused(day, said):
    assert said in refusal(hevy(("Squat", 50), start=f"{day}, 18:00"))


@pytest.mark.parametrize("export", [hevy, fitbod, strong_sets])
async def test_a_negative_weight_on_a_pull_up_is_help(ana, export):
    file = export(("Pull Up", 10), ("Pull Up", 0), ("Pull Up", -20), ("Pull Up (Assisted)", -30), ("Weighted Dip", -5))
    assert [(lift.name, [each.weight_kg for each in lift.sets]) for lift in read(file)[0].lifts] == [
        ("Pull Up", [10, None]),
        ("Pull Up (Assisted)", [20, 30]),
        ("Dip (Assisted)", [5]),
    ]

    await ana.upload(file, unit="kg")
    refused = await ana.upload(export(("Pull Up", -20), ("Bench Press", -20)), unit="kg")

    totals = (await listed(ana))["totals"]
    assert (totals["working_sets"], totals["tonnage"]) == (5, 80)
    assert ("Line 3" in refused.alert, "negative" in refused.alert) == (True, True)


def test_a_rest_stays_with_the_assisted_set_before_it():
    rest = {"exercise": "Chin Up", "order": "Rest Timer", "weight": "0", "reps": "0", "seconds": "90"}
    [lift] = read(strong({"exercise": "Chin Up", "weight": "\N{MINUS SIGN}44", "note": "Slow"}, rest), "lb")[0].lifts
    [done] = lift.sets
    assert (lift.name, lift.note, round(done.weight_kg), done.rest_seconds) == ("Chin Up (Assisted)", "Slow", 20, 90)


@pytest.mark.parametrize("change", [{"reps": "-8"}, {"weight": "-6000"}])
def test_help_excuses_no_other_number(change):
    assert "Line 2" in refusal(strong({"exercise": "Pull Up"} | change))


@pytest.mark.parametrize(
    ("export", "too_late", "in_time"),
    [
        (hevy, "1 Jan 2099, 18:00", "20 Mar 2026, 21:00"),
        (strong_sets, "2026-03-20 21:01:00", "2026-03-20 21:00:00"),
        (fitbod, "2026-03-20 12:01:00 +0000", "2026-03-20 12:00:00 +0000"),
    ],
)
async def test_a_start_over_two_days_ahead_refuses_the_file(ana, export, too_late, in_time):
    await ana.chat.call("update_athlete", timezone="Asia/Tokyo")

    def file(start):
        return export(("Squat", 50)) + export(("Squat", 50), start=start).partition("\n")[2]

    page = await ana.upload(file(too_late), unit="kg")

    assert ("Line 3" in page.alert, "future" in page.alert, (await listed(ana))["workouts"]) == (True, True, [])
    assert "2 new workouts" in (await ana.upload(file(in_time), unit="kg")).text
