"""The docs stay true to the code. UPDATE_SNAPSHOTS=1 rewrites the generated part of docs/tools.md."""

import os
import re
from pathlib import Path

import pytest
from typer.main import get_command

from app.cli import cli
from app.gateway.tools import TOOLS
from app.settings import Settings

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
GENERATED = "<!-- What follows is generated from the code by tests/test_docs.py. -->\n"


def arguments_of(schema):
    def shown(name, node):
        inner = node.get("items", node)
        nested = f" ({arguments_of(inner)})" if "properties" in inner else ""
        return (f"**`{name}`**" if name in schema.get("required", ()) else f"`{name}`") + nested

    return ", ".join(shown(*each) for each in schema["properties"].items())


def tool_reference():
    lines = []
    for title, read_only in (("Reads", True), ("Writes", False)):
        lines += [f"\n## {title}\n", "| Tool | What the chat is told | Arguments |", "|---|---|---|"]
        for tool in (each.listing for each in TOOLS.values() if each.read_only == read_only):
            description = tool.description.replace("|", "\\|")
            lines.append(f"| `{tool.name}` | {description} | {arguments_of(tool.input_schema)} |")
    return "\n".join(lines) + "\n"


def test_the_tool_reference_is_current():
    page = ROOT / "docs/tools.md"
    wanted = page.read_text().partition(GENERATED)[0] + GENERATED + tool_reference()
    if os.environ.get("UPDATE_SNAPSHOTS"):
        page.write_text(wanted)
    assert page.read_text() == wanted


def test_the_settings_reference_lists_exactly_the_settings():
    listed = re.findall(r"^\| `SPOTTER_(\w+)`", (ROOT / "docs/settings.md").read_text(), re.MULTILINE)
    assert sorted(listed) == sorted(name.upper() for name in Settings.model_fields)


def test_every_command_is_documented_and_every_documented_one_exists():
    mentioned = {word for page in PAGES for word in re.findall(r"`spotter ([a-z-]+)", page.read_text())}
    assert mentioned == set(get_command(cli).commands)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    assert [each for each in targets if not (page.parent / each).exists()] == []


def test_the_readme_leads_to_every_page():
    readme = (ROOT / "README.md").read_text()
    assert [page.name for page in ROOT.glob("docs/*.md") if f"docs/{page.name}" not in readme] == []
