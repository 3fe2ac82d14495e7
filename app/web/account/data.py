"""Name, time zone and units; taking everything away; and deleting it."""

from starlette.responses import Response, StreamingResponse

from app.coach.account import exporting, joining, spreadsheets
from app.coach.account.settings import save_settings
from app.web.account.page import Action, Section
from app.web.pages import Page
from app.web.rendering import HEADERS
from app.web.visits import Visit


async def _everything(visit: Visit) -> Response:
    return StreamingResponse(
        await exporting.everything(visit.person), 200, _saved_as("spotter.json"), "application/json"
    )


async def _sets(visit: Visit) -> Response:
    return _spreadsheet(visit, "sets", await spreadsheets.sets(visit.person))


async def _workouts(visit: Visit) -> Response:
    return _spreadsheet(visit, "workouts", await spreadsheets.workouts(visit.person))


def _spreadsheet(visit: Visit, rows: str, table: bytes) -> Response:
    name = f"spotter-{rows}-incomplete.csv" if visit.person.notices else f"spotter-{rows}.csv"
    return Response(table, 200, _saved_as(name), "text/csv")


def _saved_as(name: str) -> dict[str, str]:
    return HEADERS | {"Content-Disposition": f'attachment; filename="{name}"'}


async def _delete(visit: Visit) -> Response:
    await joining.leave(visit.person, visit.form["account_key"])
    await visit.sign_out()
    return visit.page("deleted.html")


DATA = Section("data", "Your data", actions=[Action("delete", _delete, deletes_account=True)])
PAGES = [
    Page("/account/export.json", _everything),
    Page("/account/sets.csv", _sets),
    Page("/account/workouts.csv", _workouts),
]


async def _save_settings(visit: Visit) -> None:
    await save_settings(visit.person, visit.form.read(joining.Newcomer), visit.form.fields)


SETTINGS = Section("settings", "Settings", actions=[Action("save", _save_settings, "Saved.")])
