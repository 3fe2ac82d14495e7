"""The Dockerfile, replayed without a Docker engine."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

from tests.hosting.compose import ROOT
from tests.hosting.installing import copy_sources, pairs_and_answers, serving_installed

DOCKERFILE = (ROOT / "Dockerfile").read_text()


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


def health_check(port):
    _, *arguments = json.loads(
        re.search(r"^HEALTHCHECK .* CMD (.+)", DOCKERFILE, re.MULTILINE)[1].replace("8000", str(port))
    )
    return subprocess.run([sys.executable, *arguments], capture_output=True).returncode


async def test_the_images_steps_give_a_spotter_that_pairs_answers_and_reports_its_health(tmp_path):
    async with serving_installed(from_the_dockerfile(copy_sources(tmp_path), tmp_path), tmp_path) as server:
        assert await pairs_and_answers(server)
        assert health_check(server.port) == 0
    assert health_check(server.port) == 1
