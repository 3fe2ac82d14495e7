"""Structured logs that are safe to paste: no request lines, no exception text, and nothing shaped like a key.

An event's own facts go in `extra={"fields": {...}}`, and are never anything that a person typed or did.
"""

import json
import logging
import re
import secrets
import traceback
from datetime import UTC, datetime
from typing import Literal

type LogFormat = Literal["text", "json"]

_KEY_SHAPED = re.compile(r"(?<=/mcp/)\S+|[\w-]{43,}")
# At lower levels these quote addresses, request bodies or tokens.
_QUIET = ("aiosqlite", "alembic", "httpcore", "httpx", "httpx2", "sqlalchemy", "urllib3")
_SILENT = ("garminconnect", "mcp", "python_multipart")


class SafeFormatter(logging.Formatter):
    def __init__(self, form: LogFormat = "text") -> None:
        super().__init__()
        self._form = form

    def format(self, record: logging.LogRecord) -> str:
        head = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="seconds"),
            "level": str(record.levelname).lower(),
            "event": _redacted(record.getMessage()),
        }
        fields = {name: _redacted(str(fact)) for name, fact in getattr(record, "fields", {}).items()}
        trace = _frames(record.exc_info[1]) if record.exc_info else ""
        if self._form == "json":
            return json.dumps(head | fields | ({"trace": trace} if trace else {}))
        pairs = (f"{name}={json.dumps(fact) if ' ' in fact else fact}" for name, fact in fields.items())
        return "\n".join(filter(None, [" ".join([*head.values(), *pairs]), trace]))


def configure(form: LogFormat) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(SafeFormatter(form))
    logging.basicConfig(level=logging.INFO, handlers=[handler], force=True)
    for name in _QUIET:
        logging.getLogger(name).setLevel(logging.WARNING)
    for name in _SILENT:
        logging.getLogger(name).setLevel(logging.ERROR)
    # Its lines about Redis have no arguments. The one about a refusal has the client's address.
    logging.getLogger("slowapi").addFilter(lambda record: not record.args)


def report_crash(kind: Literal["tool", "page"], name: str) -> str:
    """Log the exception that is being handled, and give the person a reference to it."""
    reference = secrets.token_hex(4)
    logging.getLogger(__name__).exception("%s crashed", kind, extra={"fields": {kind: name, "reference": reference}})
    return f"Spotter hit a fault of its own. The host can look up reference {reference}."


def _redacted(text: str) -> str:
    return _KEY_SHAPED.sub("[redacted]", text)


def _frames(error: BaseException | None) -> str:
    """Where it happened and of what kind. An exception's text can quote whatever was being handled."""
    if error is None:
        return ""
    inner = error.exceptions if isinstance(error, BaseExceptionGroup) else filter(None, [error.__cause__])
    own = "".join(traceback.format_tb(error.__traceback__)) + type(error).__qualname__
    return "\n".join([*map(_frames, inner), own])
