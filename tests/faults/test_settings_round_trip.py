"""Changing zone and units, and changing them back, leaves every answer as it was."""

import pytest

from tests.faults.test_damage import READS, answers
from tests.providers.files.exports import HEVY_HEADER

HOME = {"timezone": "UTC", "units": "metric"}
TOKYO, SAMOA = {"timezone": "Asia/Tokyo", "units": "imperial"}, {"timezone": "Pacific/Pago_Pago", "units": "imperial"}
# Fitbod has deadlifts at 18:00 UTC on 20 February. These are at that time in Tokyo and in Samoa, and not at home.
ELSEWHERE = HEVY_HEADER + "".join(
    f'"Pull","{day} Feb 2026, {hour}:00","{day} Feb 2026, {hour}:50","","Deadlift (Barbell)",,"",0,"normal",{kg},3,,,\n'
    for day, hour, kg in [(21, "03", 140), (20, "07", 100)]
)


async def on_the_page(athlete, settings):
    await athlete.browser.open("/account")
    assert "Saved." in (await athlete.browser.send("/account/settings/save", **settings))["settings"]


async def in_the_chat(athlete, settings):
    await athlete.call("update_athlete", **settings)


async def every_answer(athlete):
    answered = await answers(athlete, READS)
    assert [tool for tool, (failed, _) in answered.items() if failed] == []
    await athlete.world.settle()
    return {tool: text for tool, (_, text) in answered.items()}


@pytest.mark.parametrize(("change", "away"), [(on_the_page, [TOKYO, SAMOA]), (in_the_chat, [SAMOA, TOKYO])])
async def test_every_answer_is_as_it_was(athlete, change, away):
    await athlete.chat.import_file(ELSEWHERE)
    before = await every_answer(athlete)

    for settings in away:
        await change(athlete, settings)
        assert (await every_answer(athlete))["list_workouts"] != before["list_workouts"]
    await change(athlete, HOME)

    assert await every_answer(athlete) == before
