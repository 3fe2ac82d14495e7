"""The host's settings, from the environment or `.env`. docs/hosting.md describes each."""

import os
from difflib import get_close_matches
from ipaddress import ip_address, ip_network
from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import urlsplit

import limits
from platformdirs import user_data_path
from pydantic import AfterValidator, BeforeValidator, Field, ValidationError
from pydantic_settings import BaseSettings, DotEnvSettingsSource, NoDecode, SettingsConfigDict

from app.errors import BadInput
from app.providers.fitbod.api.hosts import DEFAULT_USER_AGENT
from app.providers.garmin.api.hosts import DEFAULT_URL
from app.providers.garmin.api.library import DEFAULT_STRATEGIES, STRATEGIES
from app.training import sources


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


def _address(text: str) -> str:
    parts = urlsplit(text.strip())
    if (
        parts.scheme not in ("http", "https")
        or not parts.hostname
        or parts.query
        or parts.username
        or not _has_usable_port(text)
    ):
        raise ValueError("it must be an http or https address, without a query or a user name")
    return parts.geturl().rstrip("/")


def _origin(text: str) -> str:
    parts = urlsplit(_address(text))
    if parts.path or parts.fragment:
        raise ValueError("Spotter needs a host name of its own, without a path")
    return f"{parts.scheme}://{parts.netloc.lower().removesuffix(':443' if parts.scheme == 'https' else ':80')}"


def _service_address(text: str) -> str:
    if "{service}" not in text:
        raise ValueError("it must hold the placeholder {service}")
    return _address(text)


def _postgres(text: str) -> str:
    scheme, _, rest = text.partition("://")
    if scheme.partition("+")[0] not in ("postgres", "postgresql") or not _has_usable_port(text):
        raise ValueError("it must be a PostgreSQL address; for SQLite leave it unset")
    return f"postgresql://{rest}"


def _redis(text: str) -> str:
    scheme, _, rest = text.partition("://")
    if scheme not in ("redis", "rediss", "valkey", "valkeys") or not _has_usable_port(text):
        raise ValueError("it must be a Redis or Valkey address")
    return f"{scheme.replace('valkey', 'redis')}://{rest}"


def _has_usable_port(text: str) -> bool:
    try:
        return urlsplit(text).port != 0
    except ValueError:  # its text would quote part of a password that holds a slash
        return False


def _rate(text: str) -> str:
    if limits.parse(text).amount < 1:
        raise ValueError("it must allow at least one request")
    return text


def _network(text: str) -> str:
    return str(ip_network(text, strict=False))


def _provider(text: str) -> str:
    if text not in sources.providers():
        raise ValueError(f"the providers are {', '.join(sources.providers())}")
    return text


def _existing(path: Path) -> Path:
    if not path.exists():
        raise ValueError("no such file or folder")
    return path


def _strategy(text: str) -> str:
    if text not in STRATEGIES:
        raise ValueError(f"the strategies are {', '.join(STRATEGIES)}")
    return text


def _split(given: object) -> object:
    return given.replace(",", " ").lower().split() if isinstance(given, str) else given


type _Rate = Annotated[str, AfterValidator(_rate)]
type _ServiceAddress = Annotated[str, AfterValidator(_service_address)]
_LIST = BeforeValidator(_split)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="SPOTTER_", env_file=".env", env_ignore_empty=True, extra="ignore", frozen=True
    )

    public_url: Annotated[str, AfterValidator(_origin)] | None = Field(None, examples=["https://coach.example.org"])
    data_dir: Path = Field(default_factory=lambda: user_data_path("spotter"), examples=["/var/lib/spotter"])
    database_url: Annotated[str, AfterValidator(_postgres)] | None = Field(
        None, repr=False, examples=["postgresql://spotter:password@db/spotter"]
    )
    redis_url: Annotated[str, AfterValidator(_redis)] | None = Field(None, repr=False, examples=["redis://valkey:6379"])
    log_format: Literal["text", "json"] = Field("text", examples=["json"])
    signup: Literal["open", "invite"] | None = Field(None, examples=["invite"])
    oauth: Literal["on", "off"] = Field("off", examples=["on"])
    trusted_proxies: Annotated[tuple[Annotated[str, AfterValidator(_network)], ...], NoDecode, _LIST] = Field(
        (), examples=["172.18.0.0/16"]
    )
    providers: Annotated[tuple[Annotated[str, AfterValidator(_provider)], ...], NoDecode, _LIST] = Field(
        tuple(sources.providers()), examples=["fitbod,garmin"]
    )
    fitbod_url: _ServiceAddress = Field("https://{service}.fitbod.me", examples=["https://{service}.fitbod.me"])
    fitbod_user_agent: str = Field(DEFAULT_USER_AGENT, pattern=r"^[!-~][ -~]*$", examples=["Mozilla/5.0"])
    garmin_url: _ServiceAddress = Field(DEFAULT_URL, examples=[DEFAULT_URL])
    garmin_strategies: Annotated[tuple[Annotated[str, AfterValidator(_strategy)], ...], NoDecode, _LIST] = Field(
        tuple(DEFAULT_STRATEGIES), min_length=1, examples=["widget+cffi"]
    )
    garmin_api_keys: bool = Field(False, examples=["true"])
    opengym_url: Annotated[str, AfterValidator(_address)] | None = Field(None, examples=["https://gym.example.org"])
    opengym_catalogue: Annotated[Path, AfterValidator(_existing)] | None = Field(
        None, examples=["/srv/opengym/library-data.js"]
    )
    intervals_url: Annotated[str, AfterValidator(_address)] = Field(
        "https://intervals.icu", examples=["https://intervals.icu"]
    )
    mcp_rate: _Rate = Field("60/minute", examples=["60/minute"])
    pairing_rate: _Rate = Field("10/minute", examples=["10/minute"])
    link: str | None = Field(None, repr=False, examples=["https://coach.example.org/mcp/<key>"])

    @property
    def address(self) -> str:
        """Where people reach this server."""
        return self.public_url or "http://127.0.0.1:8000"

    @property
    def sqlite_path(self) -> Path:
        return self.data_dir / "spotter.db"

    def is_on(self, provider: str) -> bool:
        """An app that has no address of its own is off until the host gives one."""
        return provider in self.providers and getattr(self, f"{provider}_url", "") is not None

    def served_at(self, host: str, port: int) -> "Settings":
        """Fill in the defaults that depend on where the server listens."""
        local = is_loopback(host) and self.public_url is None
        shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        own = f"http://[{shown}]:{port}" if ":" in shown else f"http://{shown}:{port}"
        return self.model_copy(
            update={"public_url": self.public_url or own, "signup": self.signup or ("open" if local else "invite")}
        )


def load() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        wrong = {str(each["loc"][0]): each["msg"].removeprefix("Value error, ") for each in error.errors()}
        raise BadInput("\n".join(_complaint(name, why) for name, why in wrong.items())) from None


def misspelt() -> list[str]:
    """A warning for each variable that is nearly a setting. Others, such as those Kubernetes adds, are not ours."""
    known = [name.upper() for name in Settings.model_fields]
    given = {name.upper() for name in (*os.environ, *DotEnvSettingsSource(Settings).env_vars)}
    unknown = {name.removeprefix("SPOTTER_") for name in given if name.startswith("SPOTTER_")}.difference(known)
    return [
        f"SPOTTER_{name} is not a setting, and is ignored. Did you mean SPOTTER_{near}?"
        for name in sorted(unknown)
        for near in get_close_matches(name, known, n=1, cutoff=0.8)
    ]


def _complaint(name: str, why: str) -> str:
    variable = f"SPOTTER_{name.upper()}"
    example = "".join(Settings.model_fields[name].examples or [])
    return f"{variable} is wrong: {why}. Example: {variable}={example}"
