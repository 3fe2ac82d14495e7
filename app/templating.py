"""Where the templates are, and how they are read. The pages and the chat's charts share them."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

_APP = Path(__file__).parent
# Inside the package in the wheel, and beside it in a checkout.
TEMPLATES = next(each for each in (_APP / "web/templates", _APP.parent / "templates") if each.is_dir())
ENVIRONMENT = Environment(
    loader=FileSystemLoader(TEMPLATES), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)


def compile_templates() -> None:
    for name in ENVIRONMENT.list_templates(extensions=["html"]):
        ENVIRONMENT.get_template(name)
