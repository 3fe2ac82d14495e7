"""People's text in a CSV file: guarded so that a spreadsheet will not run it, and read back as it was."""

import re

# A spreadsheet may split the row at semicolons, tabs or line breaks, so a cell can also begin after one.
_CELL_START = r"""((?:^|[;\t\r\n])[ "]*)"""
# Apostrophes of the person's own get one more, or they could not be told from the guard.
_FORMULA = r"(?='*[=+\-@\uff1d\uff0b\uff0d\uff20])"
_UNGUARDED, _GUARDED = re.compile(_CELL_START + _FORMULA), re.compile(f"{_CELL_START}'{_FORMULA}")


def guarded(text: str) -> str:
    return _UNGUARDED.sub(r"\1'", text)


def unguarded(text: str) -> str:
    return _GUARDED.sub(r"\1", text) if "'" in text else text
