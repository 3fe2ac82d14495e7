"""Wire everything into one ASGI app."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import UTC, datetime

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.routing import Route

from app.coach.destinations import Destinations
from app.coach.feeds import Feed
from app.coach.fitbod.destination import FitbodWorkouts
from app.coach.fitbod.feeds import BodyFeed, GymFeed, InjuryFeed, ProfileFeed
from app.coach.fitbod.workouts import FitbodFeed
from app.coach.garmin.activities import ActivityFeed
from app.coach.garmin.destinations import Activities, WeighIns
from app.coach.garmin.fitness import FitnessFeed
from app.coach.garmin.ranges import RecoveryFeed, WeightFeed
from app.coach.opengym import targets as opengym_targets
from app.coach.opengym.feed import DocumentFeed
from app.coach.person import Services
from app.gateway.gate import Gate
from app.providers.contract import Clock
from app.providers.fitbod import Fitbod
from app.providers.garmin import Garmin
from app.providers.http import Http
from app.providers.opengym import OpenGym
from app.providers.probing import Probed
from app.rates import Counters, RateLimit
from app.settings import Settings
from app.training.workouts import Source
from app.vault.database import Database
from app.vault.migrating import migrate
from app.vault.vault import Vault
from app.web import site
from app.web.hosts import KnownHosts


def system_clock() -> datetime:
    return datetime.now(UTC)


def open_vault(settings: Settings, clock: Clock) -> Vault:
    url = settings.database_url
    return Vault(Database.postgres(url) if url else Database.sqlite(settings.data_dir / "spotter.db"), clock)


def create_app(settings: Settings, clock: Clock = system_clock) -> Starlette:
    http = Http()
    services = _services(settings, clock, http)
    counters = Counters(settings.redis_url)
    gate = Gate(services, RateLimit(settings.mcp_rate, "link", counters), site.link_page(services))

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        async with AsyncExitStack() as closing:  # in reverse: writes finish while they still have what they need
            closing.push_async_callback(services.vault.aclose)
            closing.push_async_callback(counters.aclose)
            closing.push_async_callback(http.aclose)
            if services.garmin:
                closing.callback(services.garmin.close)
            closing.push_async_callback(services.background.close)
            await migrate(services.vault.database)
            await closing.enter_async_context(gate.sessions.run())
            yield

    app = Starlette(
        routes=[*(Route(path, gate) for path in gate.paths), *site.routes(services, settings, counters)],
        middleware=[Middleware(KnownHosts, public_url=settings.address)],
        lifespan=lifespan,
    )
    app.router.redirect_slashes = False  # a redirect would repeat the key in a header
    app.state.services = services
    return app


def _services(settings: Settings, clock: Clock, http: Http) -> Services:
    fitbod = garmin = opengym = None
    feeds: list[Feed] = []
    destinations = Destinations()
    if "fitbod" in settings.providers:
        fitbod = Fitbod(http, clock, url=settings.fitbod_url, user_agent=settings.fitbod_user_agent)
        feeds += [FitbodFeed(fitbod), BodyFeed(fitbod), GymFeed(fitbod), InjuryFeed(fitbod), ProfileFeed(fitbod)]
        destinations.workouts["fitbod"] = FitbodWorkouts(fitbod)
    if "garmin" in settings.providers:
        garmin = Garmin(
            http,
            clock,
            url=settings.garmin_url,
            strategies=settings.garmin_strategies,
            api_keys=settings.garmin_api_keys,
        )
        feeds += [ActivityFeed(garmin), RecoveryFeed(garmin), FitnessFeed(garmin), WeightFeed(garmin)]
        destinations.workouts["garmin"], destinations.weigh_ins["garmin"] = Activities(garmin), WeighIns(garmin)
    if "opengym" in settings.providers and settings.opengym_url:
        opengym = OpenGym(http, clock, url=settings.opengym_url, catalogue_folder=settings.opengym_catalogue)
        feeds += [DocumentFeed(opengym)]
        opengym_targets.register(destinations)
    providers: dict[Source, Probed | None] = {"fitbod": fitbod, "garmin": garmin, "opengym": opengym}
    vault = open_vault(settings, clock)
    return Services(
        vault=vault,
        clock=clock,
        public_url=settings.address,
        fitbod=fitbod,
        garmin=garmin,
        opengym=opengym,
        feeds=feeds,
        destinations=destinations,
        probed={source: each for source, each in providers.items() if each},
        detail_sources={"garmin": garmin} if garmin else {},
    )
