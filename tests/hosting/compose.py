"""The compose files, as Compose itself reads them."""

import json
import os
import shutil
import subprocess
from pathlib import Path

from tests.needs import program

ROOT = Path(__file__).parents[2]


def configured(folder, env):
    """The resolved project, given the text of its `.env`."""
    shutil.copy(ROOT / "compose.yaml", folder)
    shutil.copytree(ROOT / "docs/compose", folder / "docs/compose")
    (folder / ".env").write_text(env)
    command = [program("docker-compose"), "config", "--format", "json"]
    run = subprocess.run(command, cwd=folder, env={"PATH": os.environ["PATH"]}, capture_output=True, text=True)
    if run.returncode:
        raise ValueError(run.stderr)
    return json.loads(run.stdout)


def routing_from(labels, replicas):
    """The labels as a file provider's configuration, with the servers that Docker would have discovered."""
    routing = {}
    for label, value in labels.items():
        _, *path, last = label.split(".")
        if path[:1] == ["http"]:
            node = routing
            for step in path:
                node = node.setdefault(step, {})
            node[last] = value
    for service in routing["http"]["services"].values():
        del service["loadbalancer"]["server"]
        service["loadbalancer"]["servers"] = [{"url": url} for url in replicas]
    return routing
