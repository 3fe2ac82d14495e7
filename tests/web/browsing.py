"""Chromium at a gateway in this process. With SCREENSHOTS=folder, each checked state is saved in both themes."""

import os
from contextlib import asynccontextmanager
from pathlib import Path

from axe_playwright_python.async_playwright import Axe
from playwright.async_api import async_playwright, expect

from tests.loopback import address_of, listening_socket, serving
from tests.needs import program
from tests.web.providers import with_every_provider

SCREENS = {
    "phone": {"viewport": {"width": 360, "height": 740}, "color_scheme": "dark", "is_mobile": True, "has_touch": True},
    "desktop": {"viewport": {"width": 1280, "height": 800}, "color_scheme": "light"},
}
PATIENCE_MS = 30_000
# Keeps Chromium from calling its maker.
_FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


class Tab:
    def __init__(self, world, page, screen):
        self.world, self.page, self.screen = world, page, screen
        self.errors = []
        page.on("console", self._note)
        page.on("pageerror", lambda error: self.errors.append(str(error)))

    def _note(self, message):
        # Chromium also reports the 4xx of a form that was rightly refused.
        refusal = "status of 4" in message.text and "status of 404" not in message.text
        if message.type == "error" and not refusal:
            self.errors.append(message.text)

    async def press(self, name):
        """A button, a link or a fold's summary, by its words."""
        named = {"name": name, "exact": True}
        fold = self.page.locator("summary").get_by_text(name, exact=True)
        await self.page.get_by_role("button", **named).or_(self.page.get_by_role("link", **named)).or_(fold).click()

    async def type(self, label, text):
        await self.page.get_by_label(label, exact=True).fill(text)

    async def sees(self, words):
        await expect(self.page.locator("main")).to_contain_text(words, timeout=PATIENCE_MS)
        await self.page.wait_for_load_state()

    async def check(self, state, words):
        """Wait for these words, then find no console or CSP error, no sideways scrolling and no fault by axe-core."""
        await self.sees(words)
        if folder := os.environ.get("SCREENSHOTS"):
            await self._save(Path(folder), state)
        found = await Axe().run(self.page)
        assert found.violations_count == 0, f"{state}: {found.generate_report()}"
        width = await self.page.evaluate("document.documentElement.scrollWidth")
        assert width <= self.page.viewport_size["width"], state
        assert self.errors == [], state

    async def _save(self, folder, state):
        for theme in ("light", "dark"):
            await self.page.emulate_media(color_scheme=theme)
            await self.page.screenshot(path=folder / f"{self.screen}-{theme}-{state}.png", full_page=True)
        await self.page.emulate_media(color_scheme=SCREENS[self.screen]["color_scheme"])


@asynccontextmanager
async def browsing(screen, clock, monkeypatch, folder, *, signup="open", **options):
    chromium, sock = program("chromium", "chromium-browser", "google-chrome"), listening_socket()
    address = address_of(sock)
    settings = {"data_dir": folder, "public_url": address, "signup": signup, "pairing_rate": "1000/minute"}

    async def gateway(scope, receive, send):
        if scope["type"] == "http":  # the world has already started it
            await world.spotter.app(scope, receive, send)

    async with (
        with_every_provider(clock, monkeypatch, garmin_api_keys=True, **settings) as world,
        serving(gateway, sock),
        async_playwright() as playwright,
        await playwright.chromium.launch(executable_path=chromium, args=_FLAGS) as browser,
    ):
        context = await browser.new_context(
            base_url=address,
            timezone_id="Europe/Lisbon",
            locale="en-US",
            reduced_motion="reduce",
            permissions=["clipboard-read", "clipboard-write"],
            **SCREENS[screen] | options,
        )
        context.set_default_timeout(PATIENCE_MS)
        yield Tab(world, await context.new_page(), screen)
