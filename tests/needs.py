"""What some tests need from the machine: skipped without it, except in CI, where that is a failure."""

import hashlib
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from filelock import FileLock
from platformdirs import user_cache_path

SHARED = Path(__file__).parents[2] / "shared"


def _missing(reason):
    if os.environ.get("CI") == "true":
        pytest.fail(reason)
    pytest.skip(reason)


def program(*names):
    """The path of the first of these programs that is installed."""
    return next(filter(None, map(shutil.which, names)), None) or _missing(f"{names[0]} is not installed")


def npm_packages(*packages):
    """A folder in the user's cache that has these in its node_modules. They are fetched once."""
    name = hashlib.sha256(" ".join(packages).encode()).hexdigest()[:12]
    folder = user_cache_path("spotter-tests", ensure_exists=True) / name
    with FileLock(folder.with_suffix(".lock")):
        if not (folder / "installed").exists():
            command = [program("npm"), "install", "--no-audit", "--no-fund", "--prefix", folder, *packages]
            if (done := subprocess.run(command, capture_output=True, text=True, timeout=240)).returncode:
                _missing(f"npm could not install {packages[0]}: {done.stderr}")
            (folder / "installed").touch()
    return folder


def reference(path):
    """A file or folder of the reference material, which is not part of this repository."""
    found = SHARED / path
    if not found.exists():
        pytest.skip(f"the reference material ../shared/{path} is absent")
    return found
