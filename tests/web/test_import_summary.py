"""What the page after a CSV import says, and the lists that must agree with it."""

from tests.providers.files.exports import FITBOD, FITBOD_HEADER, STRONG, fitbod_row, strong
from tests.web.browsing import browsing
from tests.web.test_account import act
from tests.web.test_importing_in_a_browser import sign_up, upload
from tests.web.test_sets_come_back import counts


async def test_the_page_names_the_file_and_says_when_another_unit_changes_the_weights(ana):
    first = await ana.upload(STRONG, unit="kg")

    assert first["file-summary"] == "This Strong file has 2 workouts, from 3 Apr 2025 to 14 Apr 2025."
    assert counts(first) == [2, 0, 0]
    assert first["unit"].startswith("Unit kg As you chose")
    assert first["heaviest"] == "Heaviest set 82.5 kg × 5 Squat (Barbell)"
    assert first["exercises"] == "Most sets: Squat (Barbell); Running"
    assert "weights changed" not in first.text

    second = await ana.upload(STRONG, unit="lb")

    assert (counts(second), second["heaviest"]) == ([0, 2, 0], "Heaviest set 82.5 lb × 5 Squat (Barbell)")
    assert second["weights-changed"] == "The weights changed in 1 workout, and are now read as lb."
    assert counts(await ana.upload(STRONG, unit="lb")) == [0, 0, 2]
    listed = (await ana.open("/account"))["files"]
    assert listed.count("2 Strong workouts") == 2
    assert "3 Apr 2025 to 14 Apr 2025, in lb Imported 18 Mar 2026: 0 new, 2 changed, 0 unchanged" in listed
    assert "3 Apr 2025 to 14 Apr 2025, in kg Imported 18 Mar 2026: 2 new, 0 changed, 0 unchanged" in listed
    assert "2 workouts imported" in (await ana.open("/connect/apps")).text


async def test_a_unit_in_the_file_is_the_one_named(ana):
    assert (await ana.upload(FITBOD, unit="lb"))["unit"] == "Unit kg As the file says."


async def test_another_change_is_not_called_one_of_weights(ana):
    await ana.upload(strong({}, {"date": "2025-04-05 10:00:00"}), unit="kg")

    page = await ana.upload(
        strong({"reps": "6"}, {"date": "2025-04-05 10:00:00"}, {"date": "2025-04-09 10:00:00"}), unit="kg"
    )

    assert (counts(page), "weights changed" in page.text) == ([1, 1, 1], False)


async def test_assistance_is_not_the_heaviest_set_and_names_stay_text(ana):
    page = await ana.upload(strong({"exercise": "<b>Curl"}, {"exercise": "Dip (Assisted)", "weight": "70"}), unit="kg")

    assert page["heaviest"] == "Heaviest set 50 kg × 5 <b>Curl"


async def test_a_file_without_weights_names_no_unit(ana):
    page = await ana.upload(strong({"weight": "0"}), unit="kg")

    assert (page["unit"], "Heaviest" in page.text) == ("Unit None No set in this file has a weight.", False)


async def test_the_dates_are_on_the_persons_calendar(ana):
    await act(ana, "settings/save", timezone="Pacific/Auckland")

    page = await ana.upload(FITBOD_HEADER + fitbod_row(start="2025-04-14 20:00:00 +0000"))

    assert page["file-summary"] == "This Fitbod file has 1 workout, on 15 Apr 2025."


async def test_the_pages_on_a_phone(clock, monkeypatch, tmp_path):
    async with browsing("phone", clock, monkeypatch, tmp_path) as tab:
        await sign_up(tab)
        for unit in ("Kilograms", "Pounds"):
            await upload(tab, STRONG.replace("Running", "Run" * 30).encode())
            await tab.page.get_by_label(unit).check()
            await tab.press("Import")
            await tab.sees("File imported")
        await tab.check("imported-again", "The weights changed")
        await tab.page.goto("/account#files")
        await tab.check("imports-listed", "0 new, 2 changed, 0 unchanged")
