"""The exercise catalogue that ships with Spotter."""

from functools import cache
from importlib.resources import files

from app.training.exercises import Catalogue
from app.training.exercises.parsing import parse_families


@cache
def built_in_catalogue() -> Catalogue:
    folder = files("app.training.exercises") / "data"
    texts = {
        each.name.removesuffix(".toml"): each.read_text(encoding="utf-8")
        for each in folder.iterdir()
        if each.name.endswith(".toml")
    }
    return Catalogue(parse_families(texts))
