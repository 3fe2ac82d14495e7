"""Reading a posted form: bounded in size and time. A large upload goes to temporary files that have no name."""

import asyncio
import weakref
from collections.abc import AsyncGenerator, Callable, Iterable
from dataclasses import dataclass, field

from pydantic import ValidationError
from starlette.datastructures import UploadFile
from starlette.formparsers import FormParser, MultiPartException, MultiPartParser
from starlette.requests import ClientDisconnect, Request

from app.engine.arguments import Arguments
from app.engine.upload_limits import SMALL_UPLOAD_BYTES
from app.errors import BadInput, Unavailable
from app.web.refusals import Refusal

MAX_FORM_BYTES = 64 << 10
STALLED_SECONDS = 30
MAX_FILES = 100
_MAX_FIELDS = 50
_LABELS = {"timezone": "Time zone"}

type Arrived = Callable[[int], None] | None  # is told the size of each piece of the body, and may refuse it


@dataclass(frozen=True, repr=False)
class Form:
    fields: dict[str, str] = field(default_factory=dict)
    files: list[UploadFile] = field(default_factory=list)

    def __getitem__(self, name: str) -> str:
        """A field without the spaces around it. One that is absent is empty."""
        return self.exactly(name).strip()

    def exactly(self, name: str) -> str:
        return self.fields.get(name, "")

    def read[A: Arguments](self, model: type[A]) -> A:
        """The fields that a model names. An empty one counts as not given."""
        try:
            return model.model_validate({name: self[name] for name in model.model_fields if self[name]})
        except ValidationError as error:
            faults = [(str(each["loc"][0]), each["msg"].removeprefix("Value error, ")) for each in error.errors()]
        raise BadInput(" ".join(_complaint(name, why) for name, why in faults))

    def close(self) -> None:
        _close(self.files)


async def read_form(request: Request, file_bytes: int = 0, arrived: Arrived = None) -> Form:
    """`file_bytes` is the size of all the files that the form may carry."""
    try:
        parsed = await _parser(request, file_bytes, arrived).parse()
    except (MultiPartException, ClientDisconnect) as error:
        if file_bytes and "Too many files" in str(error):
            raise Refusal(413, f"An upload may have {MAX_FILES} files. Put them in a ZIP, and upload that.") from None
        raise BadInput("The form did not arrive whole, so nothing was changed. Send it again.") from None
    except OSError:
        raise Unavailable("The server has no room for this upload. Try a smaller one, or tell the host.") from None
    form = Form()
    weakref.finalize(form, _close, form.files)  # for a form that is refused before it reaches its page
    for name, given in parsed.multi_items():
        if isinstance(given, str):
            form.fields[name] = given
        else:
            form.files.append(given)
    if size_of(form.files) > (file_bytes or MAX_FORM_BYTES):
        raise _too_large(file_bytes)
    return form


def announced_bytes(request: Request) -> int | None:
    announced = request.headers.get("content-length", "")
    return int(announced) if announced.isdecimal() else None


def size_of(files: Iterable[UploadFile]) -> int:
    return sum(each.size or 0 for each in files)


def _close(files: Iterable[UploadFile]) -> None:
    for each in files:
        each.file.close()


def _parser(request: Request, file_bytes: int, arrived: Arrived) -> FormParser | MultiPartParser:
    kind = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    if kind in ("application/x-www-form-urlencoded", ""):
        return FormParser(request.headers, _body(request, 0, arrived), max_fields=_MAX_FIELDS)
    if kind != "multipart/form-data":
        raise Refusal(415, "This address takes a web form. Open the page in a browser and send it from there.")
    parser = MultiPartParser(
        request.headers,
        _body(request, file_bytes, arrived),
        max_files=MAX_FILES if file_bytes else 1,
        max_fields=_MAX_FIELDS,
        max_part_size=MAX_FORM_BYTES,
    )
    # An upload is health data, so it goes to the disk only if it may be too large for memory.
    small = (announced_bytes(request) or file_bytes) <= SMALL_UPLOAD_BYTES
    parser.spool_max_size = SMALL_UPLOAD_BYTES if small else MAX_FORM_BYTES
    return parser


async def _body(request: Request, file_bytes: int, arrived: Arrived) -> AsyncGenerator[bytes]:
    room = file_bytes + MAX_FORM_BYTES
    if (announced_bytes(request) or 0) > room:
        raise _too_large(file_bytes)
    chunks = request.stream()
    try:
        while (chunk := await asyncio.wait_for(anext(chunks, None), STALLED_SECONDS)) is not None:
            if (room := room - len(chunk)) < 0:
                raise _too_large(file_bytes)
            if arrived:
                arrived(len(chunk))
            yield chunk
    except TimeoutError:
        raise Refusal(408, "The form stopped arriving, so nothing was changed. Send it again.") from None
    finally:
        await chunks.aclose()


def _too_large(file_bytes: int) -> Refusal:
    if file_bytes:
        fix = "Remove the photos from an export, or upload the ZIPs inside it one at a time."
        return Refusal(413, f"The upload is larger than {file_bytes >> 20} MiB. {fix}")
    return Refusal(413, f"The form is larger than {MAX_FORM_BYTES >> 10} KiB. Check what was pasted into it.")


def _complaint(name: str, why: str) -> str:
    plainly = why.replace("String should", "It should").replace("Input should", "It should").rstrip(".")
    return f"{_LABELS.get(name, name.capitalize())}: {plainly}."
