"""Each way of installing, in a new environment outside the checkout. These fetch the pinned packages."""

import subprocess
import sys

import pytest

from tests.hosting.compose import ROOT
from tests.hosting.installing import copy_sources, pairs_and_answers, serving_installed
from tests.needs import program


def uv(*arguments, cwd):
    subprocess.run([program("uv", str(ROOT / ".uv/bin/uv")), "-q", *map(str, arguments)], cwd=cwd, check=True)


def install(source, folder):
    uv("venv", "--python", sys.executable, "environment", cwd=folder)
    uv("pip", "install", "--python", "environment", "-c", ROOT / "requirements.txt", source, cwd=folder)
    return folder / "environment/bin/spotter"


def from_a_wheel(sources, tmp_path):
    uv("build", "--python", sys.executable, "-o", tmp_path / "dist", cwd=sources)  # by way of the source archive
    return install(next((tmp_path / "dist").glob("*.whl")), tmp_path)


def from_git(sources, tmp_path):
    for step in (
        ["init"],
        ["add", "."],
        ["-c", "user.name=test", "-c", "user.email=test@example.org", "commit", "-mtest"],
    ):
        subprocess.run(["git", *step], cwd=sources, check=True, capture_output=True)
    return install(f"git+{sources.as_uri()}", tmp_path)


@pytest.mark.parametrize("installed", [from_a_wheel, from_git])
async def test_an_installed_spotter_pairs_and_answers(installed, tmp_path):
    async with serving_installed(installed(copy_sources(tmp_path), tmp_path), tmp_path) as server:
        assert await pairs_and_answers(server)
