"""The daily brief in plain text, for cron."""

from collections.abc import Iterator
from datetime import date, timedelta

import typer

from app.cli.link import call_tool
from app.cli.running import explained
from app.training.values import Json

commands = typer.Typer()

_HARMLESS = ("importing", "limited")  # notices that leave yesterday's workouts in no doubt


@commands.command()
def brief() -> None:
    """Sync the person of the link in SPOTTER_LINK, audit yesterday and print the brief. Exits 1 if it cannot verify."""
    with explained() as settings:
        snapshot = call_tool(settings, "get_coaching_snapshot", refresh=True)
        yesterday = str(date.fromisoformat(snapshot["now"]["date"]) - timedelta(days=1))
        report = call_tool(settings, "get_compliance_report", start_date=yesterday, end_date=yesterday)
    doubts = _doubts(snapshot, report)
    typer.echo("\n".join([*_brief(snapshot), "", *_audit(report, verified=not doubts)]))
    for each in doubts:
        typer.echo(f"Could not verify: {each}", err=True)
    if doubts:
        raise typer.Exit(1)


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
    if not doubts and (never_synced or "unconfirmed" in report.get("totals", {})):
        return ["A source has not finished a sync since yesterday. Try again shortly."]
    return doubts
