"""The real command, steered by signals.

SIGUSR1 moves its clock on far enough for every source to be stale, SIGUSR2 stops the clock, and SIGHUP makes it forget
all that it holds in memory about people.
"""

import gc
import signal
from datetime import timedelta

from app.cli import cli, serving
from app.main import create_app, system_clock
from app.vault.cache import RecordCache

skipped, stopped_at = [], []


def clock():
    return (stopped_at[0] if stopped_at else system_clock()) + sum(skipped, timedelta())


def forget(vault):
    assert isinstance(vault._cache, RecordCache)
    vault._cache = RecordCache()
    gc.collect()  # or the next call would pay for it


def steered_app(settings):
    app = create_app(settings, clock)
    signal.signal(signal.SIGUSR1, lambda *_: skipped.append(timedelta(minutes=6)))
    signal.signal(signal.SIGUSR2, lambda *_: stopped_at.append(system_clock()))
    signal.signal(signal.SIGHUP, lambda *_: forget(app.state.services.vault))
    return app


if __name__ == "__main__":
    serving.create_app = steered_app
    cli()
