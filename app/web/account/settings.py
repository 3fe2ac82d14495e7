"""Name, time zone and units."""

from app.coach.account.joining import Newcomer
from app.coach.athlete import AthleteUpdate, update_athlete
from app.web.account.page import Action, Section
from app.web.visits import Visit


async def _save(visit: Visit) -> None:
    await update_athlete(visit.person, AthleteUpdate(**visit.form.read(Newcomer).model_dump()))


SECTION = Section("settings", "Settings", actions=[Action("save", _save, "Saved.")])
