"""The files in an upload, out of their ZIP and gzip wrappers, within the limits. Nothing is extracted to disk."""

import gzip
import io
import struct
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from app.errors import BadInput
from app.providers.files.activities.formats import HEAD_BYTES, Format, Unreadable, format_of

_MIB = 1 << 20
MAX_UPLOAD_BYTES = 256 * _MIB  # also of a ZIP inside it
MAX_FILE_BYTES = 64 * _MIB
MAX_ENTRIES = 100_000
MAX_EXPANSION = 100
MAX_UNPACKED_BYTES = 4096 * _MIB

_IN_PARTS = "Remove the photos from it, or upload the ZIPs inside it one at a time."
_TOO_DEEP = (
    "The upload is nested too deeply: the limit is a ZIP in a ZIP, and gzip once around a file. "
    "Unpack it, and upload the files inside."
)
_DAMAGED = "Its archive is damaged or cut short. Download it again."
_DAMAGE = (BadZipFile, EOFError, OSError, ValueError, NotImplementedError, OverflowError, struct.error, zlib.error)
_DIRECTORY_ENTRY = b"PK\x01\x02"
_ENCRYPTED = 0x41


class ArchiveMember(NamedTuple):
    """One file. Read it before asking for the next."""

    path: str  # it may hold an email address, so it is never logged or shown
    format: Format | None
    read: Callable[[], bytes]  # raises Unreadable


def members(upload: IO[bytes]) -> Iterator[ArchiveMember]:
    """Raises BadInput as soon as the upload is seen to pass a limit."""
    size = upload.seek(0, io.SEEK_END)
    if size > MAX_UPLOAD_BYTES:
        raise BadInput(f"The upload is larger than {MAX_UPLOAD_BYTES // _MIB} MiB. {_IN_PARTS}")
    upload.seek(0)
    return _Unpacker(size).unpack("", lambda: nullcontext(upload), zips_left=2)


class _Unpacker:
    """Counts what one upload unpacks to, over all its levels."""

    def __init__(self, upload_bytes: int) -> None:
        self._max_bytes = min(max(MAX_EXPANSION * upload_bytes, MAX_FILE_BYTES), MAX_UNPACKED_BYTES)
        self._bytes = self._entries = 0

    def unpack(
        self, path: str, opener: Callable[[], AbstractContextManager[IO[bytes]]], zips_left: int
    ) -> Iterator[ArchiveMember]:
        try:
            with _damage_explained(), opener() as file:
                format = _peek(file)
                if format == "zip":
                    yield from self._unzip(path, file, zips_left)
                elif format == "gzip":
                    yield self._gunzip(path, file)
                else:
                    yield ArchiveMember(path, format, partial(self._read, file))
        except Unreadable as cause:
            yield ArchiveMember(path, "zip", partial(_raise, cause))

    def _unzip(self, path: str, file: IO[bytes], zips_left: int) -> Iterator[ArchiveMember]:
        if not zips_left:
            raise BadInput(_TOO_DEEP)
        # Before the directory is loaded, which takes memory for every entry whatever number the ZIP declares.
        self._check_entries(sum(chunk.count(_DIRECTORY_ENTRY) for chunk in iter(partial(file.read, _MIB), b"")))
        with ZipFile(file) as archive:
            listed = archive.infolist()
            self._check_entries(len(listed))
            self._entries += len(listed)
            self._add_bytes(sum(each.file_size for each in listed))  # zipfile reads no more than is declared
            # In the order of their bytes, since a step back in an inner ZIP unpacks it again from its start.
            for entry in sorted(listed, key=lambda each: each.header_offset):
                name = entry.filename.replace("\\", "/")
                if not name.endswith("/") and "__MACOSX" not in name.split("/"):
                    yield from self.unpack(f"{path}/{name}", partial(_open, archive, entry), zips_left - 1)

    def _gunzip(self, path: str, file: IO[bytes]) -> ArchiveMember:
        unpacked = gzip.GzipFile(fileobj=file, mode="rb")
        head = unpacked.read(HEAD_BYTES)
        format = format_of(head)
        if format in ("zip", "gzip"):
            raise BadInput(_TOO_DEEP)

        def read() -> bytes:
            data = bytearray(head)
            with _damage_explained():
                # Counted as it comes, because the size that gzip states cannot be trusted.
                while len(data) <= MAX_FILE_BYTES and (chunk := unpacked.read(_MIB)):
                    self._add_bytes(len(chunk))
                    data += chunk
            return _within_limit(bytes(data))

        return ArchiveMember(path, format, read)

    def _read(self, file: IO[bytes]) -> bytes:
        with _damage_explained():
            return _within_limit(file.read(MAX_FILE_BYTES + 1))

    def _check_entries(self, more: int) -> None:
        if self._entries + more > MAX_ENTRIES:
            raise BadInput(f"The upload holds more than {MAX_ENTRIES:,} files. {_IN_PARTS}")

    def _add_bytes(self, more: int) -> None:
        self._bytes += more
        if self._bytes > self._max_bytes:
            raise BadInput(
                f"The upload unpacks to more than {self._max_bytes // _MIB:,} MiB. The limit is {MAX_EXPANSION} times "
                f"its size, at least {MAX_FILE_BYTES // _MIB} MiB and at most {MAX_UNPACKED_BYTES >> 30} GiB. "
                "Unpack it, and upload the workouts alone."
            )


def _open(archive: ZipFile, entry: ZipInfo) -> IO[bytes]:
    if entry.flag_bits & _ENCRYPTED:
        raise Unreadable("It is protected by a password. Zip it again without one.")
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise Unreadable("It is packed by an unusual method. Unpack it, and zip it again with the default one.")
    if entry.file_size > MAX_UPLOAD_BYTES:
        raise Unreadable(f"It unpacks to more than {MAX_UPLOAD_BYTES // _MIB} MiB.")
    if entry.file_size <= HEAD_BYTES:  # a peek would leave its buffer, and stepping back unpacks an inner ZIP anew
        return io.BytesIO(archive.read(entry))
    return archive.open(entry)


def _peek(file: IO[bytes]) -> Format | None:
    head = file.read(HEAD_BYTES)
    file.seek(0)
    return format_of(head)


def _within_limit(data: bytes) -> bytes:
    if len(data) > MAX_FILE_BYTES:
        raise Unreadable(f"It is larger than {MAX_FILE_BYTES // _MIB} MiB, the limit for one file when unpacked.")
    return data


@contextmanager
def _damage_explained() -> Iterator[None]:
    try:
        yield
    except _DAMAGE:
        raise Unreadable(_DAMAGED) from None


def _raise(cause: Unreadable) -> bytes:
    raise cause
