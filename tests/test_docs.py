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
    listed = re.findall(r"^\| `SPOTTER_(\w+)`", (ROOT / "docs/hosting.md").read_text(), re.MULTILINE)
    assert sorted(listed) == sorted(name.upper() for name in Settings.model_fields)


def test_every_command_is_documented_and_every_documented_one_exists():
    mentioned = {word for page in PAGES for word in re.findall(r"`spotter ([a-z-]+)", page.read_text())}
    assert mentioned == set(get_command(cli).commands)


def anchors_of(text):
    """The anchors that GitHub gives a page's headings. A repeated heading is numbered."""
    prose = re.sub(r"^ *```.*?^ *```", "", text, flags=re.MULTILINE | re.DOTALL)
    headings = re.findall(r"^#+ (.+)", prose, re.MULTILINE)
    slugs = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
    return {f"{slug}-{earlier}" if (earlier := slugs[:at].count(slug)) else slug for at, slug in enumerate(slugs)}


def broken_links(page):
    def leads_somewhere(link):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        return target.exists() and (not anchor or anchor in anchors_of(target.read_text()))

    return [link for link in re.findall(r"\]\((?!https?:)([^)]+)", page.read_text()) if not leads_somewhere(link)]


def test_a_link_to_a_missing_page_or_heading_is_found(tmp_path):
    (tmp_path / "other.md").write_text("# Keys, and `a_b`'s log\n\n## Calls\n\n## Calls\n\n```sh\n# comment\n```\n")
    good = ["#here", "other.md", "other.md#keys-and-a_bs-log", "other.md#calls", "other.md#calls-1"]
    bad = ["#calls", "gone.md", "other.md#here", "other.md#calls-2", "other.md#comment"]
    page = tmp_path / "page.md"
    page.write_text("# Here\n\n" + " ".join(f"[text]({link})" for link in good + bad))
    assert broken_links(page) == bad


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    assert broken_links(page) == []


def test_the_readme_leads_to_every_page():
    readme = (ROOT / "README.md").read_text()
    assert [page.name for page in ROOT.glob("docs/*.md") if f"docs/{page.name}" not in readme] == []
