"""Expected failures, sorted by who can fix them.

The text is written for the person or their chat model: it says what happened and what to do. It is shown to its
owner and never logged.
"""


class SpotterError(Exception):
    """A failure that can be explained. Anything else is a bug, and its text is shown to nobody."""


class BadInput(SpotterError):
    """The caller can fix it by asking differently."""


class SignInRefused(BadInput):
    """A provider turned down the password, code or token that was just typed."""


class ReconnectNeeded(SpotterError):
    """A provider no longer accepts the stored sign-in. Only the person can fix it."""


class Unavailable(SpotterError):
    """Nobody can fix it now, and trying later may work. Stored tokens stay."""


class Blocked(Unavailable):
    """A provider's firewall refuses this server, whatever the credentials. It names an export for /import."""


class NoReply(Unavailable):
    """No whole answer came back, so a write may or may not have happened."""


class Damaged(SpotterError):
    """A stored record does not open. Only the host can fix it."""


class NewerFormat(Damaged):
    """A newer release wrote it. It is whole, so it must be neither dropped nor written over."""


class Conflict(SpotterError):
    """A document changed between reading it and writing it, and nothing was written."""
