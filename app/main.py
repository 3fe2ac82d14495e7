"""Wire everything into one ASGI app."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from datetime import UTC, datetime
from functools import partial

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.routing import Route

from app.engine.access import Clock
from app.engine.connector import Connector
from app.engine.person import Services
from app.errors import Unavailable
from app.gateway.endpoint import McpEndpoint
from app.providers.files import read_export
from app.providers.fitbod import FitbodConnector
from app.providers.fitbod.api import Fitbod
from app.providers.garmin import GarminConnector
from app.providers.garmin.api import Garmin
from app.providers.http import Http
from app.providers.intervals import IntervalsConnector
from app.providers.intervals.api import Intervals
from app.providers.opengym import OpenGymConnector
from app.providers.opengym.api import OpenGym
from app.rates import Counters
from app.settings import Settings
from app.vault import browsers, tokens
from app.vault.database import Database
from app.vault.migrating import migrate
from app.vault.vault import Vault
from app.web import site


def system_clock() -> datetime:
    return datetime.now(UTC)


def open_vault(settings: Settings, clock: Clock) -> Vault:
    url = settings.database_url
    return Vault(Database.postgres(url) if url else Database.sqlite(settings.sqlite_path), clock)


def connectors(settings: Settings, clock: Clock, http: Http) -> list[Connector]:
    """One for each provider, whether it is switched on or not."""
    return [
        FitbodConnector(Fitbod(http, clock, url=settings.fitbod_url, user_agent=settings.fitbod_user_agent)),
        GarminConnector(
            Garmin(
                http,
                clock,
                url=settings.garmin_url,
                strategies=settings.garmin_strategies,
                api_keys=settings.garmin_api_keys,
            )
        ),
        OpenGymConnector(
            OpenGym(
                http,
                clock,
                url=settings.opengym_url or "",
                catalogue_path=settings.opengym_catalogue if settings.is_on("opengym") else None,
            )
        ),
        IntervalsConnector(Intervals(http, clock, url=settings.intervals_url)),
    ]


def create_app(settings: Settings, clock: Clock = system_clock) -> Starlette:
    http = Http()
    services = _services(settings, clock, http)
    counters = Counters(settings.redis_url)
    endpoint = McpEndpoint(services, settings.mcp_rate, counters, partial(site.link_page, services))

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        async with AsyncExitStack() as closing:  # in reverse: writes finish while they still have what they need
            closing.push_async_callback(services.vault.aclose)
            closing.push_async_callback(counters.aclose)
            closing.push_async_callback(http.aclose)
            for connector in services.connectors.values():
                closing.callback(connector.close)
            closing.push_async_callback(services.background.close)
            await migrate(services.vault.database)
            with suppress(Unavailable):  # a full disk should not stop people from reading
                await tokens.sweep(services.vault)
                await browsers.sweep(services.vault)
            await closing.enter_async_context(endpoint.sessions.run())
            yield

    app = Starlette(
        routes=[*(Route(path, endpoint) for path in endpoint.paths), *site.routes(services, settings, counters)],
        middleware=[Middleware(site.KnownHosts, public_url=settings.address)],
        lifespan=lifespan,
    )
    app.router.redirect_slashes = False  # a redirect would repeat the key in a header
    app.state.services = services
    return app


def _services(settings: Settings, clock: Clock, http: Http) -> Services:
    built = {each.source: each for each in connectors(settings, clock, http)}
    return Services(
        vault=open_vault(settings, clock),
        clock=clock,
        public_url=settings.address,
        connectors={source: each for source, each in built.items() if settings.is_on(source)},
        switched_off={source: each for source, each in built.items() if not settings.is_on(source)},
        read_file=read_export,
        oauth=settings.oauth == "on",
    )
