"""The HTTP status of each kind of failure."""

from app.engine.signing_in import UnderWay
from app.errors import BadInput, Conflict, Damaged, ReconnectNeeded, SpotterError, Unavailable
from app.vault.credentials import NotAllowed
from app.vault.store import PersonGone

# The first that fits.
_STATUSES: dict[type[SpotterError], int] = {
    NotAllowed: 403,
    UnderWay: 409,
    BadInput: 400,
    Conflict: 409,
    PersonGone: 410,
    ReconnectNeeded: 424,
    Damaged: 500,
    Unavailable: 503,
}


class Refusal(SpotterError):
    """A failure that only makes sense over HTTP."""

    def __init__(self, status: int, message: str, headers: dict[str, str] | None = None) -> None:
        super().__init__(message)
        self.status = status
        self.headers = headers or {}


def status_of(error: SpotterError) -> int:
    if isinstance(error, Refusal):
        return error.status
    return next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 400)
