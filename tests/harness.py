"""The real app in this process, reached through its real gate with the SDK's own client."""

import asyncio
import json
from contextlib import aclosing, asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx2
from mcp import Client
from mcp.client.streamable_http import streamable_http_client
from mcp.types import CallToolRequest, CallToolRequestParams, CallToolResult

from app.coach.workouts import imports
from app.engine import connections
from app.engine.person import Person
from app.main import create_app
from app.settings import Settings
from app.training import sources
from app.vault.database import Database
from app.vault.migrating import migrate

PUBLIC_URL = "http://127.0.0.1:8000"
ERAS = ("legacy", "auto")  # the SDK client's words for the `initialize` revisions and for 2026-07-28
_MIGRATED = []


class Clock:
    """Stands still until a test moves it. It starts at noon UTC on Wednesday 18 March 2026."""

    def __init__(self):
        self.now = datetime(2026, 3, 18, 12, tzinfo=UTC)

    def __call__(self):
        return self.now

    def advance(self, **span):
        self.now += timedelta(**span)


class ToolFailed(Exception):
    pass


@asynccontextmanager
async def mcp_client(url, http=None, era="auto"):
    async with Client(streamable_http_client(url, http_client=http), mode=era) as client:
        yield client


def answer_of(result):
    [block] = result.content
    if result.is_error:
        raise ToolFailed(block.text)
    return json.loads(block.text)


@dataclass
class Chat:
    """One person, as their chat sees Spotter."""

    spotter: "Spotter"
    key: str

    @property
    def url(self):
        return f"{self.spotter.services.public_url}/mcp/{self.key}"

    def client(self, era="auto"):
        return mcp_client(self.url, self.spotter.http, era)

    async def result(self, tool, /, **arguments):
        """One request: a pinned era needs no handshake, and `call_tool` would also fetch the tool list."""
        request = CallToolRequest(params=CallToolRequestParams(name=tool, arguments=arguments))
        async with self.client("2026-07-28") as client:
            return await client.session.send_request(request, CallToolResult)

    async def call(self, tool, /, **arguments):
        return answer_of(await self.result(tool, **arguments))

    async def error(self, tool, /, **arguments):
        """The text of a call that must fail."""
        result = await self.result(tool, **arguments)
        assert result.is_error, result.content[0].text
        return result.content[0].text

    async def findings(self, tool, /, **arguments):
        """The findings of a call that must be refused."""
        return json.loads(await self.error(tool, **arguments))["findings"]

    async def person(self):
        link = await self.spotter.services.vault.unlock(self.key, ("link", "read_link"))
        return Person(link.store, self.spotter.services)

    async def connect_fitbod(self, email, password):
        account = await self.spotter.services.connectors["fitbod"].api.sign_in(email, password)
        await connections.connect(await self.person(), "fitbod", account)

    async def connect_garmin(self, email, password):
        account = await self.spotter.services.connectors["garmin"].api.sign_in(email, password, "garmin.com")
        await connections.connect(await self.person(), "garmin", account)

    async def connect_opengym(self, code):
        await connections.connect(
            await self.person(), "opengym", await self.spotter.services.connectors["opengym"].api.sign_in(code)
        )

    async def connect_intervals(self, key):
        account = await self.spotter.services.connectors["intervals"].api.sign_in(key)
        await connections.connect(await self.person(), "intervals", account)

    async def import_file(self, data, unit=None):
        return await imports.import_file(await self.person(), data.encode() if isinstance(data, str) else data, unit)


class Spotter:
    def __init__(self, app, http):
        self.app, self.http, self.services = app, http, app.state.services

    async def join(self, **profile):
        """A new person, without the pages. `profile` is passed to update_athlete."""
        _, credentials = await self.services.vault.create_person(None, ["link"])
        chat = Chat(self, credentials["link"])
        await chat.call("update_athlete", **{"timezone": "UTC", **profile})
        return chat


async def _empty_database():
    """Migrated once, since migrating is a third of what starting a test costs."""
    if not _MIGRATED:
        with TemporaryDirectory() as folder:
            path = Path(folder, "spotter.db")
            async with aclosing(Database.sqlite(path)) as database:
                await migrate(database)
            _MIGRATED.append(await asyncio.to_thread(path.read_bytes))
    return _MIGRATED[0]


@asynccontextmanager
async def running(clock, **settings):
    """Providers are off unless the test says where their stand-ins are, so nothing can leave the machine."""
    providers = [name for name in sources.providers() if f"{name}_url" in settings]
    defaults = {"public_url": PUBLIC_URL, "signup": "open", "providers": providers, "mcp_rate": "100000/minute"}
    chosen = Settings(_env_file=None, **defaults | settings)
    if not (chosen.database_url or chosen.sqlite_path.exists()) and chosen.data_dir.is_dir():
        chosen.sqlite_path.touch(mode=0o600)
        chosen.sqlite_path.write_bytes(await _empty_database())
    app = create_app(chosen, clock)
    async with (
        app.router.lifespan_context(app),
        httpx2.AsyncClient(transport=httpx2.ASGITransport(app), base_url=app.state.services.public_url) as http,
    ):
        yield Spotter(app, http)
