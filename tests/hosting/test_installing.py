"""Each way of installing, in a new environment outside the checkout. These fetch the pinned packages."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.end_to_end.server import Server, call
from tests.hosting.compose import ROOT
from tests.needs import program

DOCKERFILE = (ROOT / "Dockerfile").read_text()


def uv(*arguments, cwd):
    subprocess.run([program("uv", str(ROOT / ".uv/bin/uv")), "-q", *map(str, arguments)], cwd=cwd, check=True)


def copy_sources(names, folder):
    for name in names:
        copy = shutil.copytree if (ROOT / name).is_dir() else shutil.copy
        copy(ROOT / name, folder / name)


def install(source, folder):
    uv("venv", "--python", sys.executable, "environment", cwd=folder)
    uv("pip", "install", "--python", "environment", "-c", ROOT / "requirements.txt", source, cwd=folder)
    return folder / "environment/bin/spotter"


@pytest.fixture
def sources(tmp_path):
    """What the image's build may see, which is also all that a package needs."""
    folder = tmp_path / "sources"
    folder.mkdir()
    copy_sources(re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), re.MULTILINE), folder)
    return folder


@pytest.fixture
def from_a_wheel(sources, tmp_path):
    uv("build", "--python", sys.executable, "-o", tmp_path / "dist", cwd=sources)  # by way of the source archive
    return install(next((tmp_path / "dist").glob("*.whl")), tmp_path)


@pytest.fixture
def from_git(sources, tmp_path):
    for step in (
        ["init"],
        ["add", "."],
        ["-c", "user.name=test", "-c", "user.email=test@example.org", "commit", "-mtest"],
    ):
        subprocess.run(["git", *step], cwd=sources, check=True, capture_output=True)
    return install(f"git+{sources.as_uri()}", tmp_path)


@pytest.fixture
def from_the_dockerfile(sources, tmp_path):
    """The build stage's own COPY and RUN lines, with a scratch folder for the image's root."""
    stage, work = DOCKERFILE.split("\nFROM ")[0], tmp_path / "src"
    work.mkdir()
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    for instruction, rest in re.findall(r"^(COPY|RUN) (.+)", stage, re.MULTILINE):
        script = (
            f"cd {sources} && cp -r {rest.rpartition(' ')[0]} {work / rest.split()[-1]}"
            if instruction == "COPY"
            else rest
        )
        environment = os.environ | {"PATH": path, "PIP_QUIET": "1", "PIP_NO_COMPILE": "false"}
        subprocess.run(script.replace("/opt/", f"{tmp_path}/opt/"), shell=True, cwd=work, env=environment, check=True)
    return tmp_path / "opt/spotter/bin/spotter"


@pytest.fixture(params=["from_a_wheel", "from_git", "from_the_dockerfile"])
def installed(request, sources):
    command = request.getfixturevalue(request.param)
    shutil.rmtree(sources)
    return command


def health_check(port):
    _, *arguments = json.loads(
        re.search(r"^HEALTHCHECK .* CMD (.+)", DOCKERFILE, re.MULTILINE)[1].replace("8000", str(port))
    )
    return subprocess.run([sys.executable, *arguments], capture_output=True).returncode


async def test_an_installed_spotter_pairs_and_answers(installed, tmp_path):
    server = Server(tmp_path, {"providers": "opengym"}, command=[installed])
    try:
        await server.start()
        async with server.visitor() as friend:
            await friend.pair()
            stylesheet = await friend.http.get(re.search(r'stylesheet" href="([^"]+)', friend.page.html)[1])
        found = await call(friend.link, "find_exercises", query="squat")
        assert (stylesheet.status_code, bool(found["exercises"]), health_check(server.port)) == (200, True, 0)
    finally:
        await server.stop()
    assert health_check(server.port) == 1
