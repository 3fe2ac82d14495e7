"""Logs that are safe to paste: no request lines, no exception text, and nothing shaped like a key."""

import logging
import re
import traceback
from typing import Any

_KEY_SHAPED = re.compile(r"(?<=/mcp/)\S+|[\w-]{43,}")
# At lower levels these quote addresses, request bodies or tokens.
_QUIET = ("aiosqlite", "alembic", "charset_normalizer", "httpcore", "httpx", "httpx2", "sqlalchemy", "urllib3")
_SILENT = ("garminconnect", "mcp", "python_multipart")


class SafeFormatter(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:
        return _KEY_SHAPED.sub("[redacted]", super().formatMessage(record))

    def formatException(self, exc_info: Any) -> str:
        """Where it happened and of what kind. An exception's text can quote whatever was being handled."""
        return _frames(exc_info[1])

    def format(self, record: logging.LogRecord) -> str:
        record.exc_text = None  # another handler may have cached the full text
        return super().format(record)


def configure() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(SafeFormatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    logging.basicConfig(level=logging.INFO, handlers=[handler], force=True)
    for name in _QUIET:
        logging.getLogger(name).setLevel(logging.WARNING)
    for name in _SILENT:
        logging.getLogger(name).setLevel(logging.ERROR)


def _frames(error: BaseException | None) -> str:
    if error is None:
        return ""
    inner = error.exceptions if isinstance(error, BaseExceptionGroup) else filter(None, [error.__cause__])
    own = "".join(traceback.format_tb(error.__traceback__)) + type(error).__qualname__
    return "\n".join([*map(_frames, inner), own])
