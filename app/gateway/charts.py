"""A chart in the chat, as an MCP App: the tool sends markup, and the view that the chat has framed shows it."""

from functools import cache

from mcp import types
from mcp.server.apps import APP_MIME_TYPE

from app import __version__
from app.coach.charts.query import ChartQuery, answer, period_of
from app.coach.charts.showing import CHARTS, shown
from app.coach.connections.caveats import caveats
from app.engine.person import Person
from app.gateway.tool import META
from app.templating import ENVIRONMENT
from app.training.values import Json

# Chats keep a view for days. When the markup's classes change, raise the number and go on answering the old address.
VIEW_URI = "ui://spotter/chart-v1.html"


async def show_chart(person: Person, query: ChartQuery) -> Json:
    chart, period = CHARTS[query.chart], await period_of(person, query)
    found = await shown(chart, period)
    html = ENVIRONMENT.get_template("chat/chart.html").render(chart=chart, shown=found, caveats=caveats(person))
    return answer(query, period, found) | {META: {"spotter/chart": {"html": html}}}


@cache
def view() -> types.TextResourceContents:
    """The same for everyone. It names no `csp`, so the chat blocks every request, and no `domain`."""
    text = ENVIRONMENT.get_template("chat/view.html").render(version=__version__)
    meta = {"ui": {"prefersBorder": True}}
    return types.TextResourceContents(uri=VIEW_URI, mime_type=APP_MIME_TYPE, text=text, _meta=meta)
