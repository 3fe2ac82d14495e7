"""What an installation may be built from, and what it must then be able to do."""

import re
import shutil
from contextlib import asynccontextmanager

from app.gateway.charts import VIEW_URI
from tests.activity_files import fit
from tests.end_to_end.server import Server, call
from tests.harness import mcp_client
from tests.hosting.compose import ROOT
from tests.providers.files.exports import HEVY


def copy_sources(tmp_path):
    """What the image's build may see, which is also all that a package needs."""
    folder = tmp_path / "sources"
    folder.mkdir()
    for name in re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), re.MULTILINE):
        copy = shutil.copytree if (ROOT / name).is_dir() else shutil.copy
        copy(ROOT / name, folder / name)
    return folder


@asynccontextmanager
async def serving_installed(command, tmp_path):
    shutil.rmtree(tmp_path / "sources")
    server = Server(tmp_path, {"providers": "opengym"}, command=[command])
    try:
        await server.start()
        yield server
    finally:
        await server.stop()


async def pairs_and_answers(server):
    """With its templates, its stylesheet, its charts, its exercise data and the worker that decodes files."""
    async with server.visitor() as friend:
        await friend.pair()
        stylesheet = await friend.http.get(re.search(r'stylesheet" href="([^"]+)', friend.page.html)[1])
        await friend.upload(HEVY.encode())
        await friend.upload(fit())
        page = await friend.open("/account/charts?period=10y")
    assert (await call(friend.link, "list_workouts"))["by_sport"].keys() >= {"running", "strength"}
    assert "<svg" in page.html and "Weekly load" in page.text
    found = await call(friend.link, "find_exercises", query="squat")
    chart = await call(friend.link, "show_chart", chart="week")
    async with mcp_client(friend.link) as client:
        [view] = (await client.read_resource(VIEW_URI)).contents
    return stylesheet.status_code == 200 and bool(found["exercises"] and chart["summary"]) and "<script>" in view.text
