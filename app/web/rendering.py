"""Templates, the files that they load, and the headers of every page."""

import hashlib
import re
from datetime import datetime
from functools import cache

from markupsafe import Markup, escape
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from app.coach.wording import day_in_words, with_count
from app.templating import ENVIRONMENT, TEMPLATES
from app.training.sources import SOURCES, title

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "X-Robots-Tag": "noindex",
    "Cross-Origin-Opener-Policy": "same-origin",
}
POLICY_WITHOUT_FORM_ACTION = HEADERS["Content-Security-Policy"].replace("form-action 'self'; ", "")

_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def render(template: str, status: int = 200, /, **context: object) -> Response:
    defaults = {"signed_in": False, "error": None, "unsaved": None}
    return HTMLResponse(ENVIRONMENT.get_template(template).render(defaults | context), status, HEADERS)


def static_routes() -> list[Route]:
    """A file's address changes with its content, so browsers may keep it."""
    headers = HEADERS | {"Cache-Control": "public, max-age=31536000, immutable"}
    files = [each for each in (TEMPLATES / "static").iterdir() if each.suffix in _MEDIA_TYPES]
    return [
        Route(f"/static/{each.name}", Response(each.read_bytes(), 200, headers, _MEDIA_TYPES[each.suffix]))
        for each in files
    ]


@cache
def _static(name: str) -> str:
    return f"/static/{name}?v={hashlib.sha256((TEMPLATES / 'static' / name).read_bytes()).hexdigest()[:8]}"


def _prose(text: str) -> Markup:
    """A message, with the commands that it quotes set as code, and the import page as a link."""
    coded = re.sub(r"`([^`]+)`", r'<code translate="no">\1</code>', str(escape(text)))
    return Markup(re.sub(r"(?<= at )(https?://\S+)?/import\b", '<a href="/import">the import page</a>', coded))


def _moment(local: datetime) -> str:
    return f"{day_in_words(local)}, {local:%H:%M}"


ENVIRONMENT.globals |= {"static": _static, "title": title, "source_table": SOURCES}
ENVIRONMENT.filters |= {"prose": _prose, "day": day_in_words, "moment": _moment, "counted": with_count}
