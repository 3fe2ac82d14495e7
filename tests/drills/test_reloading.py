"""The ordinary tests reload every step on a phone. This does it on a desktop."""

from tests.web.test_reloading_in_a_browser import reload_every_step


async def test_a_friend_reloads_every_step_on_a_desktop(clock, monkeypatch, tmp_path):
    await reload_every_step("desktop", clock, monkeypatch, tmp_path)
