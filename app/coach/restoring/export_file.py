"""Reading an export. It is untrusted, so all of it is checked before any of it is used."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import IO, Annotated, Any

from pydantic import AwareDatetime, BaseModel, Field, ValidationError

from app.coach.account.exporting import FORMAT, is_exported
from app.coach.restoring import bounds
from app.coach.restoring.json_stream import BadJson, JsonStream
from app.errors import BadInput
from app.records.chunked import Place
from app.training.sources import SOURCES
from app.vault.records import Record
from app.vault.store import MAX_STORED_BYTES

MAX_RECORDS = 30_000  # a commit names them all in one statement, which databases limit
_HEAD_BYTES = 1024
_START = re.compile(r'\s*\{\s*"(format|exported_at|links_and_browsers|grants|id_seed|records|damaged_records)"')
_PATH_PARTS = {
    "source": "|".join(SOURCES),
    "month": r"(19|2[0-2])[0-9]{2}-(0[1-9]|1[0-2])",
    "year": "(19|2[0-2])[0-9]{2}",
    "id": r"[\w-]{1,100}",
}
_UPGRADE = "Ask the host to upgrade Spotter, then import it again."
_EXPORT_AGAIN = "Download the export again, and upload it unchanged."


@dataclass(frozen=True)
class Naming:
    """A kind of record, and what follows its name: words of `_PATH_PARTS`."""

    record: Record[Any]
    path: tuple[str, ...] = ()


class _Head(BaseModel):
    format: Annotated[int, Field(ge=1, strict=True)]
    exported_at: AwareDatetime
    damaged_records: Annotated[int, Field(ge=0, le=10**9, strict=True)]
    id_seed: Annotated[str, Field(pattern=r"^[\w-]{1,100}$")] | None = None  # release 0.1.0 wrote none


class _Entry(BaseModel):
    name: Annotated[str, Field(max_length=300)]
    version: Annotated[int, Field(ge=1, strict=True)]
    content: Any


type _Bodies = dict[str, dict[Place, tuple[bytes, int]]]  # by kind and path, each record's JSON and version


@dataclass(frozen=True)
class ExportFile:
    """Records are kept as JSON, and decoded one at a time."""

    damaged_records: int
    id_seed: str | None
    bodies: _Bodies

    def each[T](self, kind: Record[T]) -> Iterator[tuple[Place, T]]:
        return ((path, self.read(kind, *path)) for path in sorted(self.bodies.get(kind.name, ())))

    def read[T](self, kind: Record[T], *path: str) -> T:
        held = self.bodies.get(kind.name, {}).get(path)
        return kind.validate(*held) if held else kind.shape()


def is_export(file: IO[bytes]) -> bool:
    """By its first key, in whatever order an editor has left them. The file is left at its start."""
    head = file.read(_HEAD_BYTES)
    file.seek(0)
    return bool(_START.match(head.decode(json.detect_encoding(head), "ignore")))


def read_export(file: IO[bytes], kinds: Mapping[str, Naming]) -> ExportFile:
    fields: dict[str, Any] = {}
    bodies: _Bodies | None = None
    try:
        stream = JsonStream(file)
        for key in stream.keys():  # noqa: SIM118 (it is no dict)
            if key == "records":
                bodies = _bodies(stream.items(), kinds) if bodies is None else None
            elif (found := stream.value()) is not None and key in _Head.model_fields:
                fields[key] = found
            if type(fields.get("format")) is int and fields["format"] > FORMAT:
                raise _newer("it has a later format")
        stream.end()
        head = _Head(**fields)
    except BadJson as error:
        raise _damaged(str(error)) from None
    except ValidationError as error:
        raise _damaged(_first_fault(error)) from None
    if bodies is None:
        raise _damaged("it must have one list of records")
    return ExportFile(damaged_records=head.damaged_records, id_seed=head.id_seed, bodies=bodies)


def _bodies(items: Iterator[Any], kinds: Mapping[str, Naming]) -> _Bodies:
    bodies: _Bodies = {}
    size = 0
    for count, entry in enumerate(map(_Entry.model_validate, items), 1):
        if count > MAX_RECORDS:
            raise _too_large(f"{MAX_RECORDS:,} records")
        if not is_exported(entry.name):
            continue
        record, path = _named(entry, kinds)
        if path in bodies.setdefault(record.name, {}):
            raise _damaged(f"it has a record ({record.kind}) twice")
        body = _checked(record, path, entry)
        bodies[record.name][path] = body, entry.version
        if (size := size + len(body)) > MAX_STORED_BYTES:
            raise _too_large(f"{MAX_STORED_BYTES >> 20} MiB")
    return bodies


def _named(entry: _Entry, kinds: Mapping[str, Naming]) -> tuple[Record[Any], Place]:
    name, *path = entry.name.split("/")
    if (kind := kinds.get(name)) is None:
        raise _damaged_or_newer("it has a kind of record that this release does not know")
    if entry.version > kind.record.version:
        raise _newer(f"a record ({kind.record.kind}) has a later version")
    fitting = (re.fullmatch(_PATH_PARTS[part], text) for part, text in zip(kind.path, path, strict=True))
    if len(path) != len(kind.path) or not all(fitting):
        raise _damaged_or_newer(f"a record ({kind.record.kind}) has a name that this release does not know")
    return kind.record, tuple(path)


def _checked(record: Record[Any], path: Place, entry: _Entry) -> bytes:
    where = f"in a record ({' '.join((record.kind, *path))})"
    try:
        body = json.dumps(entry.content, ensure_ascii=False, allow_nan=False, separators=(",", ":")).encode()
    except (ValueError, RecursionError):
        raise _damaged(f"{where}, a number or a character is not valid") from None
    try:
        bounds.check(record, path, record.validate(body, entry.version))
    except ValidationError as error:
        unknown = error.errors()[0]["type"] in ("unexpected_keyword_argument", "literal_error")
        raise (_damaged_or_newer if unknown else _damaged)(f"{where}, {_first_fault(error)}") from None
    except bounds.OutOfBounds as error:
        raise _damaged(f"{where}, {error}") from None
    return body


def _first_fault(error: ValidationError) -> str:
    """Without the value, which may be about someone's health."""
    fault = error.errors()[0]
    names = [each for each in fault["loc"] if isinstance(each, str) and re.fullmatch("[a-z_0-9]{1,30}", each)]
    causes = {"missing": "is missing", "unexpected_keyword_argument": "is not a known field"}
    return f"{names[-1] if names else 'a value'} {causes.get(fault['type'], 'is not valid')}"


def _damaged(cause: str) -> BadInput:
    return BadInput(f"This Spotter export is damaged: {cause}. Nothing was changed. {_EXPORT_AGAIN}")


def _newer(cause: str) -> BadInput:
    return BadInput(f"A newer release of Spotter wrote this export: {cause}. Nothing was changed. {_UPGRADE}")


def _damaged_or_newer(cause: str) -> BadInput:
    return BadInput(
        f"This export is damaged, or a newer release of Spotter wrote it: {cause}. Nothing was changed. "
        f"{_EXPORT_AGAIN} If that fails too, ask the host to upgrade Spotter."
    )


def _too_large(limit: str) -> BadInput:
    return BadInput(
        f"This export holds more than the {limit} that Spotter takes. Nothing was changed. "
        "Remove an import or an app's history from the old account, and export it again."
    )
