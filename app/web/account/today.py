"""What the account page opens on."""

from app.coach.snapshot.today import today_of
from app.errors import SpotterError
from app.logs import report_crash
from app.training.values import Json
from app.web.account.page import Section
from app.web.visits import Visit


async def _today(visit: Visit) -> Json:
    """A fault of ours costs only this section, since the same page revokes links and exports data."""
    try:
        return {"today": await today_of(visit.person_in_a_hurry())}
    except SpotterError:
        raise
    except Exception:
        return {"damaged": report_crash("page", "/account#today")}


TODAY = Section("today", "Today", _today)
