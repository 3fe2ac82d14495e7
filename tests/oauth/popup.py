"""A chat on another site opens the consent in a popup, and its callback redirects once more, as Claude's does."""

from contextlib import asynccontextmanager
from html import escape
from urllib.parse import parse_qsl, urlsplit

from playwright.async_api import async_playwright
from starlette.applications import Starlette
from starlette.responses import HTMLResponse, RedirectResponse
from starlette.routing import Route

from tests.harness import running
from tests.loopback import address_of, listening_socket, serving
from tests.needs import program
from tests.oauth.client import OAuthClient
from tests.web.browsing import _FLAGS, PATIENCE_MS, SCREENS, Tab


class ChatSite:
    def __init__(self):
        self.client = self.last_stop = None
        self.app = Starlette(
            routes=[Route("/", self.start), Route("/callback", self.callback), Route("/end", self.end)]
        )

    async def start(self, _):
        address = escape(str(self.client.http.base_url.join(self.client.address())))
        return HTMLResponse(f"<button data-to='{address}' onclick='popup = window.open(this.dataset.to)'>Go</button>")

    async def callback(self, request):
        return RedirectResponse(f"{self.last_stop}/end?{request.url.query}", 302)

    async def end(self, _):
        return HTMLResponse('<link rel="icon" href="data:,"><main>Back in the chat</main>')


class Scene:
    def __init__(self, spotter, client, page):
        self.spotter, self.client, self.opener = spotter, client, page

    async def popup(self):
        async with self.opener.expect_popup() as opened:
            await self.opener.get_by_role("button").click()
        return Tab(None, await opened.value, "phone")

    async def answer(self, tab, button):
        await tab.press(button)
        await tab.sees("Back in the chat")
        assert (await self.opener.evaluate("popup.closed"), tab.errors) == (False, [])
        return dict(parse_qsl(urlsplit(tab.page.url).query))


@asynccontextmanager
async def staged(folder, clock):
    chromium, sock, site = program("chromium", "chromium-browser", "google-chrome"), listening_socket(), ChatSite()

    async def gateway(scope, receive, send):
        if scope["type"] == "http":  # it has already been started
            await spotter.app(scope, receive, send)

    async with (
        running(clock, data_dir=folder, public_url=address_of(sock), oauth="on", signup="invite") as spotter,
        serving(gateway, sock) as address,
        serving(site.app) as chat,
        serving(site.app) as site.last_stop,
        async_playwright() as playwright,
        await playwright.chromium.launch(executable_path=chromium, args=_FLAGS) as browser,
    ):
        chat = chat.replace("127.0.0.1", "localhost")  # another site, not only another port
        site.client = await OAuthClient(spotter.http, callback=f"{chat}/callback").register()
        context = await browser.new_context(base_url=address, reduced_motion="reduce", **SCREENS["phone"])
        context.set_default_timeout(PATIENCE_MS)
        page = await context.new_page()
        await page.goto(chat)
        yield Scene(spotter, site.client, page)


async def invitation(spotter):
    return f"/connect?invite={await spotter.services.vault.invite('friend')}"
