"""The page that takes a CSV export."""

from starlette.responses import Response

from app.coach.workouts import imports
from app.engine.arguments import Arguments, WeightUnitName
from app.errors import BadInput, SpotterError
from app.providers.files import UnitNeeded
from app.web.pages import Page
from app.web.visits import Visit


class _Upload(Arguments):
    unit: WeightUnitName | None = None


async def upload_form(visit: Visit) -> Response:
    return visit.page("import.html", asks_unit=False, max_bytes=imports.MAX_UPLOAD_BYTES)


async def upload(visit: Visit) -> Response:
    person = visit.person
    try:
        # Uploads wait unread, so that one person holds one file in memory however many they send.
        async with visit.site.uploads.turn(person.store.person_id):
            await visit.receive_form(imports.MAX_UPLOAD_BYTES)
            unit, data = visit.form.read(_Upload).unit, visit.form.files.pop("file", None)
            if not data:
                raise BadInput("No file came with the form, or it is empty. Choose the CSV file that the app exported.")
            made = await person.queued(lambda: imports.import_file(person, data, unit))
    except SpotterError as error:
        asks_unit = isinstance(error, UnitNeeded) or bool(visit.form["unit"])
        return visit.refused("import.html", error, asks_unit=asks_unit, max_bytes=imports.MAX_UPLOAD_BYTES)
    return visit.page("imported.html", made=made)


PAGES = [Page("/import", upload_form, upload, upload=True)]
