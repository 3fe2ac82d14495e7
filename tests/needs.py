"""What some tests need from the machine: skipped without it, except in CI, where that is a failure."""

import os
import shutil
from pathlib import Path

import pytest

SHARED = Path(__file__).parents[2] / "shared"


def _missing(reason):
    if os.environ.get("CI") == "true":
        pytest.fail(reason)
    pytest.skip(reason)


def program(*names):
    """The path of the first of these programs that is installed."""
    return next(filter(None, map(shutil.which, names)), None) or _missing(f"{names[0]} is not installed")


def reference(path):
    """A file or folder of the reference material, which is not part of this repository."""
    found = SHARED / path
    if not found.exists():
        pytest.skip(f"the reference material ../shared/{path} is absent")
    return found
