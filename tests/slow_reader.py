"""A reader for the import's worker, which imports it by name."""

import threading

from app.providers.files.activities import read_upload


def read_one_and_hang(file):
    yield next(read_upload(file))
    threading.Event().wait()
