"""Decoding in the test's own process, for tests that are not about the worker, which takes 0.4 s to start."""

from functools import cache

from app.engine import worker
from app.providers.files.activities import upload

_read_fit_once = cache(upload.read_fit)


async def _decode(reader, files, _seconds, report):
    report(0, sum(map(reader.check, files)))
    return [each for file in files for each in reader.read(file)]


def decode_here(monkeypatch):
    """A FIT file is decoded once, however often and in whatever wrapper it is uploaded."""
    monkeypatch.setattr(worker, "decode", _decode)
    monkeypatch.setattr(upload, "read_fit", _read_fit_once)
