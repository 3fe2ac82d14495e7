"""Reading a posted form: bounded, and held in memory, because an upload is health data that no disk should see."""

import asyncio
from collections.abc import AsyncGenerator
from dataclasses import dataclass, field

from pydantic import ValidationError
from starlette.formparsers import FormParser, MultiPartException, MultiPartParser
from starlette.requests import ClientDisconnect, Request

from app.engine.arguments import Arguments
from app.errors import BadInput
from app.web.refusals import Refusal

MAX_FORM_BYTES = 64 << 10
STALLED_SECONDS = 30
_MAX_FIELDS = 50
_LABELS = {"timezone": "Time zone"}


@dataclass(frozen=True, repr=False)
class Form:
    fields: dict[str, str] = field(default_factory=dict)
    files: dict[str, bytes] = field(default_factory=dict)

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


async def read_form(request: Request, file_bytes: int = 0) -> Form:
    """`file_bytes` is the size of the one file that the form may carry."""
    parser: FormParser | MultiPartParser
    kind = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    if kind == "multipart/form-data":
        parser = MultiPartParser(request.headers, _body(request, file_bytes), max_files=1, max_fields=_MAX_FIELDS)
        parser.spool_max_size = file_bytes + MAX_FORM_BYTES
    elif kind in ("application/x-www-form-urlencoded", ""):
        parser = FormParser(request.headers, _body(request, file_bytes), max_fields=_MAX_FIELDS)
    else:
        raise Refusal(415, "This address takes a web form. Open the page in a browser and send it from there.")
    try:
        parsed = await parser.parse()
    except (MultiPartException, ClientDisconnect):
        raise BadInput("The form did not arrive whole, so nothing was changed. Send it again.") from None
    form = Form()
    for name, given in parsed.items():
        if isinstance(given, str):
            form.fields[name] = given
        else:
            form.files[name] = await given.read()
    await parsed.close()
    if any(len(each) > (file_bytes or MAX_FORM_BYTES) for each in form.files.values()):
        raise _too_large(file_bytes)
    return form


async def _body(request: Request, file_bytes: int) -> AsyncGenerator[bytes]:
    room = file_bytes + MAX_FORM_BYTES
    announced = request.headers.get("content-length", "")
    if announced.isdecimal() and int(announced) > room:
        raise _too_large(file_bytes)
    chunks = request.stream()
    try:
        while (chunk := await asyncio.wait_for(anext(chunks, None), STALLED_SECONDS)) is not None:
            if (room := room - len(chunk)) < 0:
                raise _too_large(file_bytes)
            yield chunk
    except TimeoutError:
        raise Refusal(408, "The form stopped arriving, so nothing was changed. Send it again.") from None
    finally:
        await chunks.aclose()


def _too_large(file_bytes: int) -> Refusal:
    if file_bytes:
        fix = "Split it between two workouts, with the header in each part, and import both."
        return Refusal(413, f"The file is larger than {file_bytes >> 20} MiB. {fix}")
    return Refusal(413, f"The form is larger than {MAX_FORM_BYTES >> 10} KiB. Check what was pasted into it.")


def _complaint(name: str, why: str) -> str:
    plainly = why.replace("String should", "It should").replace("Input should", "It should").rstrip(".")
    return f"{_LABELS.get(name, name.capitalize())}: {plainly}."
