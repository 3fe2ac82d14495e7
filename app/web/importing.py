"""The page that takes CSV files, activity files, archives and Spotter's own export, and the one that follows them."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import ExitStack, asynccontextmanager, nullcontext
from datetime import timedelta
from traceback import clear_frames

from starlette.datastructures import UploadFile
from starlette.responses import Response

from app.coach.restoring.export_file import is_export
from app.coach.restoring.restore import restore
from app.coach.workouts import imports
from app.coach.workouts.upload_jobs import Job, progress_of
from app.coach.workouts.uploads import Upload, import_upload
from app.engine.arguments import Arguments, WeightUnitName
from app.engine.person import Person
from app.engine.upload_limits import SMALL_UPLOAD_BYTES
from app.engine.worker import ActivityReader, OnProgress
from app.errors import BadInput, SpotterError
from app.providers.files import UnitNeeded, activities
from app.records.uploads import UploadOutcome
from app.web.forms import MAX_FILES, MAX_FORM_BYTES, announced_bytes, size_of
from app.web.pages import Page
from app.web.refusals import Refusal
from app.web.visits import Visit

ANSWER_SECONDS = 20  # after which an import goes on in the background
SMALL_UPLOAD_SECONDS, LARGE_UPLOAD_SECONDS = 3 * 60, 30 * 60
_MENTIONED_FOR = timedelta(days=7)
_READER = ActivityReader(check=activities.check_upload, read=activities.read_upload)
_LIMITS = {"max_bytes": activities.MAX_UPLOAD_BYTES, "max_csv_bytes": imports.MAX_UPLOAD_BYTES, "max_files": MAX_FILES}


class _Fields(Arguments):
    unit: WeightUnitName | None = None


async def upload_form(visit: Visit) -> Response:
    latest = await progress_of(visit.person)
    recent = latest and visit.person.now() - latest.seen_at < _MENTIONED_FOR
    return visit.page("import.html", asks_unit=False, latest=latest if recent else None, **_LIMITS)


async def upload(visit: Visit) -> Response:
    try:
        with ExitStack() as held:
            await _receive(visit, held)
            return await _import(visit, held)
    except SpotterError as error:
        clear_frames(error.__traceback__)  # they hold the file, in a cycle that would keep it until a collection
        asks_unit = isinstance(error, UnitNeeded) or bool(visit.form["unit"])
        return visit.refused("import.html", error, asks_unit=asks_unit, latest=None, **_LIMITS)


async def status(visit: Visit) -> Response:
    progress = await progress_of(visit.person, visit.request.query_params.get("id"))
    if progress is None:
        return visit.redirect("/import")
    if progress.outcome:
        return _result(visit, progress.outcome)
    return visit.page("import_status.html", progress=progress, error=progress.problem)


async def _receive(visit: Visit, held: ExitStack) -> None:
    """It waits in no queue of the person's, so that an upload which goes silent holds up nothing else of theirs."""
    limits, most = visit.services.uploads, activities.MAX_UPLOAD_BYTES
    if imports.MAX_UPLOAD_BYTES + MAX_FORM_BYTES < (announced_bytes(visit.request) or 0) <= most:
        limits.refuse_a_second_large()  # before it has all been sent in vain
    await visit.receive_form(most, await limits.take_room(visit.person.store.person_id, held))
    held.callback(visit.form.close)
    if not size_of(visit.form.files):
        raise BadInput("No file came with the form, or it is empty. Choose the CSV file, activity file or archive.")


async def _import_ids(person: Person) -> set[str]:
    return {each.id for each in await imports.listed(person)}


async def _import(visit: Visit, held: ExitStack) -> Response:
    if any(is_export(each.file) for each in visit.form.files):
        return await _restore(visit, held)
    activity_files, csvs = await asyncio.to_thread(_by_content, visit.form.files)
    unit = visit.form.read(_Fields).unit
    if size_of(csvs) > imports.MAX_UPLOAD_BYTES:
        raise _too_much_csv(csvs)
    if len(csvs) == 1 and not activity_files:
        return await _import_one_csv(visit, csvs[0], unit)
    large = size_of(activity_files) > SMALL_UPLOAD_BYTES
    if large:
        held.enter_context(visit.services.uploads.the_large_one())

    async def work(report: OnProgress) -> UploadOutcome:
        async with nullcontext() if large else _turn(visit):
            upload = await _with_csvs_read(visit.person, activity_files, csvs, unit)
            seconds = LARGE_UPLOAD_SECONDS if large else SMALL_UPLOAD_SECONDS
            return await import_upload(visit.person, upload, _READER, seconds, report)

    return await _follow(visit, Job(visit.person, work), held, only_until_checked=large)


async def _restore(visit: Visit, held: ExitStack) -> Response:
    if len(files := [each for each in visit.form.files if each.size]) > 1:
        raise BadInput("One of these files is a Spotter export, which is imported alone. Nothing was changed.")
    large = size_of(files) > SMALL_UPLOAD_BYTES
    if large:
        held.enter_context(visit.services.uploads.the_large_one())

    async def work(_: OnProgress) -> UploadOutcome:
        async with nullcontext() if large else _turn(visit):
            return UploadOutcome(restored=await restore(visit.person, files[0].file))

    return await _follow(visit, Job(visit.person, work), held, only_until_checked=False)


async def _follow(visit: Visit, job: Job, held: ExitStack, *, only_until_checked: bool) -> Response:
    until_the_end = held.pop_all()
    job.task.add_done_callback(lambda _: until_the_end.close())
    if outcome := await job.wait(ANSWER_SECONDS, only_until_checked=only_until_checked):
        return _result(visit, outcome)
    return visit.redirect(f"/import/status?id={job.id}")


def _result(visit: Visit, outcome: UploadOutcome) -> Response:
    if outcome.restored:
        return visit.page("restored.html", restored=outcome.restored)
    return visit.page("imported_files.html", outcome=outcome)


def _by_content(files: Sequence[UploadFile]) -> tuple[list[UploadFile], list[UploadFile]]:
    """The activity files, and the rest, which are taken for CSV."""
    activity_files = [each for each in files if activities.is_activity_upload(each.file)]
    return activity_files, [each for each in files if each not in activity_files]


async def _import_one_csv(visit: Visit, file: UploadFile, unit: WeightUnitName | None) -> Response:
    async with _turn(visit):
        data = await file.read()
        made = await visit.person.queued(lambda: imports.import_file(visit.person, data, unit))
    return visit.page("imported.html", made=made)


async def _with_csvs_read(
    person: Person, activity_files: Sequence[UploadFile], csvs: Sequence[UploadFile], unit: WeightUnitName | None
) -> Upload:
    """Before the rest, so that a missing unit is asked for at once."""
    exports, refusals = [], []
    for each in csvs:
        try:
            exports.append(await imports.read_csv(person, await each.read(), unit))
        except UnitNeeded:
            raise
        except BadInput as refusal:
            refusals.append(str(refusal))
    return Upload(activity_files=[each.file for each in activity_files], exports=exports, refusals=refusals)


@asynccontextmanager
async def _turn(visit: Visit) -> AsyncIterator[None]:
    """One person's uploads are worked on one at a time, so that they leave room for other people's."""
    async with visit.site.uploads.turn(visit.person.store.person_id), visit.services.uploads.at_work:
        yield


def _too_much_csv(csvs: Sequence[UploadFile]) -> Refusal:
    limit = f"larger than {imports.MAX_UPLOAD_BYTES >> 20} MiB, the limit for all but activity files and archives"
    if len(csvs) > 1:
        return Refusal(413, f"Together these files are {limit}. Upload them one at a time.")
    return Refusal(413, f"The file is {limit}. Split it between two workouts, with the header in each part.")


PAGES = [Page("/import", upload_form, upload, upload=True, known_ids=_import_ids), Page("/import/status", status)]
