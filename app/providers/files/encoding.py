"""From an upload's bytes to its text."""

import codecs
import re
from itertools import islice

from charset_normalizer import from_bytes

from app.errors import BadInput
from app.providers.files.refusals import EXPORT_AGAIN, cut_short

MAX_BYTES = 20 * 2**20

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
# What Excel's plain "CSV" is on Windows and on older Macs. Where several read equally well, the first is taken.
_CODE_PAGES = ["cp1252", "mac_roman", "cp1250", "cp1251", "cp932", "cp949", "gb18030"]
_WINDOWS_BYTES = {ord(char): byte for byte in range(0x80, 0xA0) if (char := bytes([byte]).decode("cp1252", "ignore"))}
_WORKBOOK_PARTS = (b"xl/workbook", b"opendocument.spreadsheet", b"Index/Document.iwa")
_SAVE_AS_CSV = "Upload the .csv file that the app exported, or save the sheet as CSV (UTF-8)."


def decode(data: bytes) -> str:
    """The text of a file, with `\\n` for every kind of line end."""
    _refuse_other_formats(data)
    text = _undo_double_encoding(_text(data)).lstrip("\ufeff")
    if not text.strip():
        raise BadInput(f"The file is empty. {EXPORT_AGAIN}")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _refuse_other_formats(data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise BadInput("The file is larger than 20 MiB. Split it between two workouts, with the header in each part.")
    zipped = data.startswith((b"PK\x03\x04", b"PK\x05\x06"))
    if data.startswith(b"\xd0\xcf\x11\xe0") or (zipped and any(part in data for part in _WORKBOOK_PARTS)):
        raise BadInput(f"This is a spreadsheet workbook (.xlsx, .xls, .ods or .numbers), not CSV. {_SAVE_AS_CSV}")
    if zipped or data.startswith(b"\x1f\x8b"):
        raise BadInput("This is a zip or gzip archive. Unpack it, and upload the .csv file inside.")
    if data.startswith((b"%PDF", b"\x89PNG", b"\xff\xd8\xff")):
        raise BadInput(f"This is a PDF or a picture, not CSV. {_SAVE_AS_CSV}")


def _text(data: bytes) -> str:
    stated = next((name for mark, name in _MARKS.items() if data.startswith(mark)), None) or _unmarked_utf16(data)
    try:
        return data.decode(stated or "utf-8")
    except UnicodeDecodeError as error:
        if stated and error.reason in ("truncated data", "unexpected end of data"):
            raise cut_short() from None
    text = None if stated else _in_code_page(data)
    if text is None:
        raise BadInput(f"The file is not text in an encoding that can be read. {_SAVE_AS_CSV}")
    return text


def _unmarked_utf16(data: bytes) -> str | None:
    """A header is mostly ASCII, so in UTF-16 every other byte of it is zero."""
    for name, high_bytes in (("utf-16-le", data[1:64:2]), ("utf-16-be", data[:64:2])):
        if high_bytes.count(0) > 24:
            return name
    return None


def _in_code_page(data: bytes) -> str | None:
    # Judged on the cells that are not ASCII: in a whole export, the numbers drown them out.
    cells = (cell[0] for cell in re.finditer(rb'[^,;\t"\r\n]+', data) if not cell[0].isascii())
    sample = b" ".join(dict.fromkeys(islice(cells, 2000)))[:20_000]
    chaos = {
        name: match.chaos
        for name in _CODE_PAGES
        for match in from_bytes(sample, cp_isolation=[name], threshold=1.0, enable_fallback=False)
    }
    for name in sorted(_CODE_PAGES, key=lambda name: chaos.get(name, 9.0)):
        try:
            return data.decode(name)
        except UnicodeDecodeError:
            continue
    return None


def _undo_double_encoding(text: str) -> str:
    """Excel opens unmarked UTF-8 as Windows-1252, so "CSV UTF-8" then saves `Ü` as `Ãœ`."""
    if text.isascii():
        return text
    try:
        return text.translate(_WINDOWS_BYTES).encode("latin-1").decode()
    except UnicodeError:
        return text
