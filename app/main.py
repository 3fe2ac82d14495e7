"""Wire everything into one ASGI app."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import UTC, datetime

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.routing import Route

from app.coach.fitbod.destinations import FitbodWorkouts
from app.coach.fitbod.feeds import BodyFeed, GymFeed, InjuryFeed, ProfileFeed
from app.coach.fitbod.workouts import FitbodFeed
from app.coach.garmin.destinations import Activities, WeighIns
from app.coach.garmin.fitness import FitnessFeed
from app.coach.garmin.ranges import RecoveryFeed, WeightFeed
from app.coach.garmin.workouts import ActivityFeed
from app.coach.opengym import destinations as opengym_destinations
from app.coach.opengym.feeds import DocumentFeed
from app.coach.person import Services
from app.coach.sources.destinations import Destinations
from app.coach.sources.feeds import Feed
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
    on = {each for each in settings.providers if each != "opengym" or settings.opengym_url}
    # Making a provider calls nobody. One that is off keeps its feeds, since only they can remove what they stored.
    fitbod = Fitbod(http, clock, url=settings.fitbod_url, user_agent=settings.fitbod_user_agent)
    garmin = Garmin(
        http, clock, url=settings.garmin_url, strategies=settings.garmin_strategies, api_keys=settings.garmin_api_keys
    )
    catalogue = settings.opengym_catalogue if "opengym" in on else None
    opengym = OpenGym(http, clock, url=settings.opengym_url or "", catalogue_folder=catalogue)
    feeds: list[Feed] = [FitbodFeed(fitbod), BodyFeed(fitbod), GymFeed(fitbod), InjuryFeed(fitbod), ProfileFeed(fitbod)]
    feeds += [ActivityFeed(garmin), RecoveryFeed(garmin), FitnessFeed(garmin), WeightFeed(garmin)]
    feeds += [DocumentFeed(opengym)]
    destinations = Destinations()
    if "fitbod" in on:
        destinations.workouts["fitbod"] = FitbodWorkouts(fitbod)
    if "garmin" in on:
        destinations.workouts["garmin"], destinations.weigh_ins["garmin"] = Activities(garmin), WeighIns(garmin)
    if "opengym" in on:
        opengym_destinations.register(destinations)
    providers: dict[Source, Probed] = {"fitbod": fitbod, "garmin": garmin, "opengym": opengym}
    return Services(
        vault=open_vault(settings, clock),
        clock=clock,
        public_url=settings.address,
        fitbod=fitbod if "fitbod" in on else None,
        garmin=garmin if "garmin" in on else None,
        opengym=opengym if "opengym" in on else None,
        feeds=[each for each in feeds if each.source in on],
        idle_feeds=[each for each in feeds if each.source not in on],
        destinations=destinations,
        probed={source: each for source, each in providers.items() if source in on},
        detail_sources={"garmin": garmin} if "garmin" in on else {},
    )
