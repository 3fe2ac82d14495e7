"""The real command, with a clock that SIGUSR1 moves on far enough for every source to be stale, and SIGUSR2 stops."""

import signal
from datetime import timedelta
from functools import partial

from app.cli import cli, serving
from app.main import system_clock

skipped, stopped_at = [], []


def clock():
    return (stopped_at[0] if stopped_at else system_clock()) + sum(skipped, timedelta())


if __name__ == "__main__":
    signal.signal(signal.SIGUSR1, lambda *_: skipped.append(timedelta(minutes=6)))
    signal.signal(signal.SIGUSR2, lambda *_: stopped_at.append(system_clock()))
    serving.create_app = partial(serving.create_app, clock=clock)
    cli()
