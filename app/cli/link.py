"""Commands that ask the running server as one person. The link is in the environment, since arguments show in `ps`."""

import json
import re
from collections.abc import Iterator
from datetime import date, timedelta

import httpx
import typer

from app.cli.running import reporting_errors
from app.errors import BadInput, Unavailable
from app.providers.fields import dig, text
from app.settings import Settings
from app.training.values import Json

commands = typer.Typer()

WAIT_SECONDS = 90
_HEADERS = {"Accept": "application/json, text/event-stream"}  # MCP asks for both; Spotter answers in JSON
_LINK = re.compile(r"https?://[^/@?#\s]+/mcp/[A-Za-z0-9_-]+")

_HARMLESS = ("importing", "limited")  # notices that leave yesterday's workouts in no doubt


def call_tool(settings: Settings, name: str, **arguments: object) -> Json:
    """One MCP call. The server is stateless, so it needs no handshake."""
    request = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": name, "arguments": arguments}}
    match ask(settings, "", request):
        case {"result": {"content": [{"text": str(said)}], "isError": True}} | {"error": {"message": str(said)}}:
            raise Unavailable(said)
        case {"result": {"content": [{"text": str(said)}]}}:
            return dict(json.loads(said))
    raise BadInput("The address in SPOTTER_LINK did not answer as Spotter does. Check it.")


def ask(settings: Settings, path: str, body: Json | None = None) -> Json:
    """Post to an address under the link. httpx's errors quote the link, so none of their text is passed on."""
    link = (settings.link or "").strip().rstrip("/")
    if not _LINK.fullmatch(link):
        raise BadInput("Set SPOTTER_LINK to a whole personal link, such as https://coach.example.org/mcp/<key>")
    try:
        response = httpx.post(link + path, json=body, headers=_HEADERS, timeout=WAIT_SECONDS, trust_env=False)
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise Unavailable(
            f"The server in SPOTTER_LINK did not answer ({type(error).__name__}). Check the address, and that it runs."
        ) from None
    try:
        answer = response.json()
    except ValueError:
        answer = None
    if response.is_success and isinstance(answer, dict):
        return answer
    stranger = f"The address in SPOTTER_LINK answered HTTP {response.status_code}, and not as Spotter does. Check it."
    raise BadInput(text(dig(answer, "error", "message"), 500) or stranger)


@commands.command()
def doctor() -> None:
    """Try every read of the apps connected to the link in SPOTTER_LINK, and print keys and types, never values."""
    with reporting_errors() as settings:
        reads = ask(settings, "/doctor").get("reads")
        if not reads:
            raise BadInput("This link's person has connected no app, so there is nothing to try. Connect one first.")
    for read in reads:
        typer.echo("\n".join(_lines(read)))
    failed = [f"{each['source']} {each['read']}" for each in reads if each["problem"]]
    typer.echo(f"\n{len(reads) - len(failed)} of {len(reads)} reads worked.")
    if failed:
        typer.echo(f"Failed: {', '.join(failed)}.")
        raise typer.Exit(1)


@commands.command()
def brief() -> None:
    """Sync the person of the link in SPOTTER_LINK, audit yesterday and print the brief. Exits 1 if it cannot verify."""
    with reporting_errors() as settings:
        snapshot = call_tool(settings, "get_coaching_snapshot", refresh=True)
        yesterday = str(date.fromisoformat(snapshot["now"]["date"]) - timedelta(days=1))
        report = call_tool(settings, "get_compliance_report", start_date=yesterday, end_date=yesterday)
    doubts = _doubts(snapshot, report)
    typer.echo("\n".join([*_brief(snapshot), "", *_audit(report, verified=not doubts)]))
    for each in doubts:
        typer.echo(f"Could not verify: {each}", err=True)
    if doubts:
        raise typer.Exit(1)


def _lines(read: Json) -> Iterator[str]:
    yield f"{'FAILED' if read['problem'] else 'ok':6} {read['source']} {read['read']}"
    if read["problem"]:
        yield f"  {read['problem']}"
    for reply in read["replies"]:
        yield f"  GET {reply['path']} -> {reply['status'] or 'no answer'}"
        yield from (f"    {line}" for line in reply["shape"])


def _brief(snapshot: Json) -> Iterator[str]:
    now = snapshot["now"]
    yield f"{now['weekday'].title()} {now['date']}, {now['time']} ({now['timezone']})"
    yield from snapshot["brief"]
    if snapshot.get("onboarding"):
        yield "No workout is on record yet. Open a chat with Spotter to get started."
    for key, what in (("proposals", "Proposals waiting for an answer"), ("decisions_due", "Decisions to review")):
        if count := len(snapshot.get(key, ())) + snapshot.get("left_out", {}).get(key, 0):
            yield f"{what}: {count}."


def _audit(report: Json, *, verified: bool) -> Iterator[str]:
    yield f"Audit of {report['end_date']}{'' if verified else ' (not verified)'}"
    if not report.get("workouts"):
        yield "Nothing was planned."
    for each in report.get("workouts", ()):
        why = f" ({each['excused']})" if "excused" in each else ""
        state = "" if each["state"] == "rest" else f": {each['state']}{why}"
        yield f"Planned {each['sport']}{state}.".replace("_", " ")
    for each in report.get("anomalies", ()):
        yield f"To talk about: {each['message']}"


def _doubts(snapshot: Json, report: Json) -> list[str]:
    notices = [each for answer in (snapshot, report) for each in answer.get("notices", ())]
    doubts = list(dict.fromkeys(each["message"] for each in notices if each["state"] not in _HARMLESS))
    never_synced = any("data_age_min" not in each for each in snapshot.get("sources", {}).values())
    if "uploads" in snapshot and "unconfirmed" in report.get("totals", {}):
        return [*doubts, "No file has been uploaded since before yesterday. Upload the newer ones."]
    if not doubts and (never_synced or "unconfirmed" in report.get("totals", {})):
        return ["A source has not finished a sync since yesterday. Try again shortly."]
    return doubts
