"""A chat, as far as a view can tell: the official MCP Apps host bridge in Chromium, 320 px wide."""

import subprocess
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

from tests import needs
from tests.web.browsing import _FLAGS, PATIENCE_MS

WIDTH = 320
_PACKAGES = (
    "@modelcontextprotocol/ext-apps@2.2.0",
    "@modelcontextprotocol/client@2.6.0",
    "@modelcontextprotocol/core@2.6.0",
    "zod@4.6.7",
    "esbuild@0.28.2",
)
_POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'"
_OPEN = """async ({view, capabilities, theme, width}) => {
  await window.bridge?.close();
  const frame = Object.assign(document.createElement("iframe"), {sandbox: "allow-scripts"});
  frame.style = `display: block; border: 0; width: ${width}px; height: 40px`;
  document.body.replaceChildren(frame);
  window.bridge = new Bridge.AppBridge(null, {name: "test", version: "1"}, capabilities, {hostContext: {theme}});
  bridge.oncalltool = (params) => callTool(params);
  bridge.onsizechange = ({height}) => (frame.style.height = `${height}px`);
  const initialized = new Promise((resolve) => (bridge.oninitialized = resolve));
  await bridge.connect(new Bridge.PostMessageTransport(frame.contentWindow, frame.contentWindow));
  frame.srcdoc = view;
  await initialized;
}"""


def wire(result):
    return result.model_dump(mode="json", by_alias=True, exclude_none=True)


class Host:
    def __init__(self, page, view):
        self.page, self.chat, self.calls, self.faults = page, None, [], []
        self.view = view.replace("<head>", f'<head><meta http-equiv="Content-Security-Policy" content="{_POLICY}">')
        self.main = page.frame_locator("iframe").locator("main")
        page.on("request", lambda request: self.faults.append(request.url))
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", lambda message: message.type == "error" and self.faults.append(message.text))

    async def call_tool(self, params):
        self.calls.append((params["name"], params["arguments"]))
        return wire(await self.chat.result(params["name"], **params["arguments"]))

    async def open(self, chat, *, theme="dark", server_tools=True):
        self.chat, self.calls = chat, []
        capabilities = {"serverTools": {}} if server_tools else {}
        await self.page.evaluate(
            _OPEN, {"view": self.view, "capabilities": capabilities, "theme": theme, "width": WIDTH}
        )

    async def show(self, *, strip_meta=False, **arguments):
        """Call the tool as the model would, and pass the result on. It has arrived once a ping is answered."""
        result = wire(await self.chat.result("show_chart", **arguments))
        sent = {key: each for key, each in result.items() if key != "_meta" or not strip_meta}
        await self.page.evaluate("(given) => bridge.sendToolInput({arguments: given})", arguments)
        await self.page.evaluate("(result) => bridge.sendToolResult(result)", sent)
        await self.ping()

    async def ping(self):
        return await self.page.evaluate("bridge.request({method: 'ping'})")

    async def set_theme(self, theme):
        await self.page.evaluate("(theme) => bridge.setHostContext({theme})", theme)
        await self.ping()

    async def background(self):
        return await self.main.evaluate("getComputedStyle(document.body).backgroundColor")

    async def height(self):
        """Once the frame has been made as tall as its content, so that nothing scrolls."""
        wanted = await self.main.evaluate("Math.ceil(document.body.getBoundingClientRect().height)")
        await self.page.wait_for_function("(px) => document.querySelector('iframe').offsetHeight === px", arg=wanted)
        assert await self.main.evaluate("document.documentElement.scrollWidth") <= WIDTH
        return wanted


def _bridge_script():
    folder = needs.npm_packages(*_PACKAGES)
    source = 'export { AppBridge, PostMessageTransport } from "@modelcontextprotocol/ext-apps/app-bridge";'
    command = [folder / "node_modules/.bin/esbuild", "--bundle", "--format=iife", "--global-name=Bridge"]
    return subprocess.run(command, input=source, cwd=folder, capture_output=True, text=True, check=True).stdout


@asynccontextmanager
async def hosting(view):
    chromium, script = needs.program("chromium", "chromium-browser", "google-chrome"), _bridge_script()
    async with (
        async_playwright() as playwright,
        await playwright.chromium.launch(executable_path=chromium, args=_FLAGS) as browser,
    ):
        # Light, so that a dark view can only have followed the chat.
        page = await browser.new_page(color_scheme="light", viewport={"width": 400, "height": 900})
        page.set_default_timeout(PATIENCE_MS)
        host = Host(page, view)
        await page.expose_function("callTool", host.call_tool)
        await page.add_script_tag(content=script)
        yield host
