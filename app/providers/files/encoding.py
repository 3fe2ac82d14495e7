"""From an upload's bytes to its text."""

import codecs
import re
from itertools import islice

from charset_normalizer import from_bytes

from app.errors import BadInput
from app.providers.files.refusals import EXPORT_AGAIN, SPLIT_IT, cut_short

MAX_BYTES = 20 * 2**20
MAX_LINES = 1_000_000

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_OTHER_SCRIPTS = ["cp1251", "cp932", "cp949", "gb18030"]
_WINDOWS_BYTES = {ord(char): byte for byte in range(0x80, 0xA0) if (char := bytes([byte]).decode("cp1252", "ignore"))}
_WORKBOOK_PARTS = (b"xl/workbook", b"opendocument.spreadsheet", b"Index/Document.iwa")
_SAVE_AS_CSV = "Upload the .csv file that the app exported, or save the sheet as CSV (UTF-8)."


def decode(data: bytes) -> str:
    """The text of a file, with `\\n` for every kind of line end."""
    _refuse_other_formats(data)
    text = _undo_double_encoding(_text(data)).lstrip("\ufeff")
    if not text.strip():
        raise BadInput(f"The file is empty. {EXPORT_AGAIN}")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > MAX_LINES:
        raise BadInput(f"The file has more than {MAX_LINES:,} lines. Delete its blank rows. Otherwise: {SPLIT_IT}")
    return text


def _refuse_other_formats(data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise BadInput(f"The file is larger than 20 MiB. {SPLIT_IT}")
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
    """Read what Excel saves as plain "CSV", which does not say how it is encoded."""
    # Judged on the words that are not ASCII: in a whole export, the rest drowns them out.
    words = (word[0] for word in re.finditer(rb"[@-\xff]+", data) if not word[0].isascii())
    sample = b" ".join(dict.fromkeys(islice(words, 2000)))[:20_000]
    beyond_ascii = sum(byte > 0x7F for byte in sample)
    if beyond_ascii > 3 and beyond_ascii > len(sample) / 2:
        guess = from_bytes(sample, cp_isolation=_OTHER_SCRIPTS).best()
        code_page = guess.encoding if guess else "cp1252"
    else:
        # A few accents are too little for a detector. Only Excel's Macintosh CSV ends lines with a bare return.
        code_page = "mac_roman" if b"\r" in data and b"\r\n" not in data else "cp1252"
    try:
        return data.decode(code_page)
    except UnicodeDecodeError:
        return None


def _undo_double_encoding(text: str) -> str:
    """Excel opens unmarked UTF-8 as Windows-1252, so "CSV UTF-8" then saves `Ü` as `Ãœ`."""
    if text.isascii():
        return text
    try:
        return text.translate(_WINDOWS_BYTES).encode("latin-1").decode()
    except UnicodeError:
        return text
