"""What a watch says of recovery reaches the snapshot's core, without asking for a section."""

from datetime import timedelta

import pytest

from app.records import wellness
from app.training.recovery.days import Sleep, Wellness


@pytest.mark.parametrize(
    ("field", "up_to_today", "verdict", "word"),
    [
        ("hrv_ms", [55, 65] * 14 + [45] * 7, "ease", "HRV"),
        ("readiness", [12], "ease", "12"),
        ("sleep", [Sleep(asleep_s=5 * 3600)] * 7, "rest", "sleep"),
    ],
)
async def test_a_warning_sign_is_in_the_verdict_and_the_brief(chat, clock, field, up_to_today, verdict, word):
    days = [
        Wellness(day=clock.now.date() - timedelta(days=back), **{field: measured})
        for back, measured in enumerate(reversed(up_to_today))
    ]
    await (await chat.person()).store.change(lambda draft: wellness.store(draft, "garmin", days))
    snapshot = await chat.call("get_coaching_snapshot")
    assert (snapshot["readiness"]["verdict"], word in snapshot["readiness"]["reasons"][0]) == (verdict, True)
    assert snapshot["brief"][0].startswith(f"Readiness: {verdict}")
