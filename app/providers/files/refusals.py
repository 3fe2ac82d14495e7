"""How a file is turned down. A message says where the fault is and never quotes a cell, which may be health data."""

from app.errors import BadInput

EXPORT_AGAIN = "Export from the app again, and upload that file without opening it in a spreadsheet."
SPLIT_IT = "Split it between two workouts, with the header in each part."
FROM_A_WATCH = "A watch’s workout must be a FIT, TCX or GPX file."
MAX_ROW_LENGTH = 250_000


def row_too_long(line: int) -> BadInput:
    return BadInput(f"Line {line}: the row is far too long. The limit is {MAX_ROW_LENGTH:,} characters. {EXPORT_AGAIN}")


class UnitNeeded(BadInput):
    """The file does not state its weight unit, and nobody has said which it is."""

    def __init__(self, message: str = "This file does not say whether its weights are in kg or lb.") -> None:
        super().__init__(f"{message} Choose the unit that the app was set to, and upload the file again.")
