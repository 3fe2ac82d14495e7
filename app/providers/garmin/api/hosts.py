"""Where Garmin's services are."""

from dataclasses import dataclass
from ipaddress import ip_address
from typing import Literal, get_args
from urllib.parse import urlsplit

type Domain = Literal["garmin.com", "garmin.cn"]
type Service = Literal["sso", "diauth", "connectapi", "personal.connectapi", "connect", "mobile.integration"]

DOMAINS: tuple[Domain, ...] = get_args(Domain.__value__)
DEFAULT_URL = "https://{service}.{domain}"


@dataclass(frozen=True)
class Hosts:
    template: str

    def url(self, service: Service, domain: str) -> str:
        return self.template.replace("{service}", service).replace("{domain}", domain).rstrip("/")

    @property
    def loopback(self) -> bool:
        host = urlsplit(self.url("sso", DOMAINS[0])).hostname or ""
        try:
            return ip_address(host).is_loopback
        except ValueError:
            return host == "localhost"
