"""The real command, with a clock that SIGUSR1 moves on far enough for every source to be stale."""

import signal
from datetime import timedelta
from functools import partial

from app.cli import cli, serving
from app.main import system_clock

skipped = []

if __name__ == "__main__":
    signal.signal(signal.SIGUSR1, lambda *_: skipped.append(timedelta(minutes=6)))
    serving.create_app = partial(serving.create_app, clock=lambda: system_clock() + sum(skipped, timedelta()))
    cli()
