"""Walking a JSON document one value at a time, so that a large one is never in memory whole."""

import codecs
import json
import re
from collections.abc import Iterator
from typing import IO, Any

MAX_CHARS, MAX_VALUES = 48 << 20, 1_500_000  # in one value that is read whole
_READ_BYTES = 1 << 16
_LONGEST_TOKEN = 16  # apart from text: an error this near the end of what is read may only be a token cut in two
_SPACE = re.compile(r"[ \t\r\n]*")


class BadJson(Exception):
    """Its text is the cause, and quotes nothing from the document."""


class JsonStream:
    """In UTF-8, 16 or 32, with or without a byte order mark."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._decoder = codecs.getincrementaldecoder(json.detect_encoding(file.read(4)))()
        self._text, self._at = "", 0
        file.seek(0)

    def keys(self) -> Iterator[str]:
        """Of the object that comes next. The caller reads each key's value."""
        for _ in self._members("{", "}"):
            if not isinstance(key := self.value(), str):
                raise self._unexpected()
            self._take(":")
            yield key

    def items(self) -> Iterator[Any]:
        """Of the array that comes next."""
        return (self.value() for _ in self._members("[", "]"))

    def value(self) -> Any:
        self._peek()
        while True:
            try:
                found, end = json.JSONDecoder().raw_decode(self._text, self._at)
            except json.JSONDecodeError as error:
                if error.pos < len(self._text) - _LONGEST_TOKEN and not error.msg.startswith("Unterminated"):
                    raise BadJson("it is not valid JSON") from None
                if not self._read_more():
                    raise BadJson("it ends too soon") from None
            except (ValueError, RecursionError):
                raise BadJson("it holds a number that is too long, or is nested too deeply") from None
            else:
                if end < len(self._text) or not self._read_more():  # a number may go on
                    self._at = end
                    return found

    def end(self) -> None:
        if self._peek():
            raise BadJson("more follows after its end")

    def _members(self, opening: str, closing: str) -> Iterator[None]:
        self._take(opening)
        if self._peek() != closing:
            yield
            while self._peek() == ",":
                self._take(",")
                yield
        self._take(closing)

    def _take(self, sign: str) -> None:
        if self._peek() != sign:
            raise self._unexpected()
        self._at += 1

    def _unexpected(self) -> BadJson:
        return BadJson("it is not valid JSON, or not laid out as an export" if self._peek() else "it ends too soon")

    def _peek(self) -> str:
        """The next character that is not whitespace, and none at the end."""
        while True:
            self._at = space.end() if (space := _SPACE.match(self._text, self._at)) else self._at
            if self._at < len(self._text) or not self._read_more():
                return self._text[self._at : self._at + 1]

    def _read_more(self) -> bool:
        rest = self._text[self._at :]
        if len(rest) > MAX_CHARS or sum(map(rest.count, ",[{")) > MAX_VALUES:
            raise BadJson(f"one record is larger than {MAX_CHARS >> 20} MiB or {MAX_VALUES:,} values")
        if not (data := self._file.read(max(_READ_BYTES, len(rest) // 2))):
            return False
        try:
            self._text, self._at = rest + self._decoder.decode(data), 0
        except UnicodeDecodeError:
            raise BadJson("it was saved in another encoding than Unicode") from None
        return True
