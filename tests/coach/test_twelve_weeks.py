"""From an empty account to a half marathon's debrief, through the MCP client and the approvals page."""

from tests.coach.journey import FRI, MON, QUESTIONS, SUN, THU, TUE, WED, Athlete, day, run, session
from tests.web.client import visiting

LIFT = session(
    "strength",
    40,
    {"exercise": "goblet squat", "set_count": 3, "reps": 8, "weight": 20},
    {"exercise": "dumbbell row", "set_count": 3, "reps": 10, "weight": 16},
)


def usual_week(long_km, tuesday="easy"):
    return {TUE: run(7, tuesday), WED: LIFT, THU: run(6), SUN: run(long_km)}


async def test_twelve_sensible_weeks_are_never_refused_or_nagged(spotter, clock):
    async with visiting(spotter) as browser, (await browser.pair()).chat.client() as client:
        ana = Athlete(client, browser, clock)
        await gets_started(ana)
        race = await enters_a_half_marathon(ana)
        await builds_up_and_misses_a_run(ana)
        injury = await hurts_an_achilles(ana)
        await returns_to_running(ana, injury)
        await peaks_and_tapers(ana)
        await races_and_debriefs(ana, race)


async def gets_started(ana):
    assert "log_workout" in " ".join((await ana.snapshot(1, MON))["onboarding"])
    profile = (await ana.call("get_guide", topic="onboarding"))["starter_profiles"]["endurance"]
    await ana.call("update_athlete", **profile, experience="intermediate", threshold_pace="5:10")
    for past_week in (-3, -2, -1, 0):
        await ana.train(past_week, usual_week(12))
    snapshot = await ana.snapshot(1, MON)
    assert snapshot.keys().isdisjoint(QUESTIONS)
    assert snapshot["sports"]["running"]["longest_30_days"]["distance"] == 12


async def enters_a_half_marathon(ana):
    race = await ana.call("save_race", name="River Half", date=day(12, SUN), sport="running", distance=21.1)
    assert [each["phase"] for each in race["phases"]] == ["base", "build", "peak", "taper", "recovery"]
    long_runs = enumerate([13, 14, 15, 11, 16, 17, 18, 13, 19, 20], 1)
    weeks = [{"week": week, "distance": 13 + km, "longest_distance": km} for week, km in long_runs]
    weeks += [
        {"week": 11, "distance": 19, "longest_distance": 10, "reason": "taper"},
        {"week": 12, "distance": 30, "longest_distance": 21.1, "reason": "taper"},
    ]
    program = await ana.call("save_program", goal="River Half", start_date=day(1, MON), sport="running", weeks=weeks)
    assert (program["status"], program.get("findings")) == ("saved", None)
    return race["id"]


async def builds_up_and_misses_a_run(ana):
    await ana.live(1, usual_week(13))
    week = usual_week(14)
    assert await ana.plan(2, week) == []
    await ana.train(2, week, only=(TUE, WED))
    assert "anomalies" not in await ana.snapshot(2, THU)
    [missed] = (await ana.snapshot(2, FRI))["anomalies"]
    assert (missed["kind"], missed["date"]) == ("missed", day(2, THU))
    await ana.call("remember", id=missed["id"], text="Late at work")
    await ana.train(2, week, only=[SUN])
    await ana.live(3, usual_week(15, "tempo"))
    assert (await ana.live(4, usual_week(11)))["season"]["phase"]["phase"] == "build"


async def hurts_an_achilles(ana):
    week = usual_week(16, "tempo")
    assert await ana.plan(5, week) == []
    await ana.train(5, week, only=[TUE])
    ana.wait_until(5, WED)
    assert "red_flags" in (await ana.call("assess_injury", region="Achilles"))["questions"]
    injury = await ana.call("assess_injury", region="Achilles", pain="afterwards", swelling="none", red_flags=[])
    snapshot = await ana.snapshot(5, WED)
    assert snapshot["brief"][0].endswith("(moderate, active). Limits: no running, jumping or calf work.")
    assert [each["date"] for each in snapshot["conflicts"]] == [day(5, THU), day(5, SUN)]
    assert "key_workouts" not in await ana.call("get_week_brief")

    doses = (await ana.call("get_guide", query="sore achilles"))["rehab"][:2]
    await ana.approve(await ana.call("save_injury", id=injury["id"], rehab=doses))
    instead = {WED: LIFT, THU: session("cycling", 25), FRI: session("rehab", 15, *doses), SUN: session("cycling", 25)}
    await ana.live(5, instead, first=WED)
    return injury["id"]


async def returns_to_running(ana, injury):
    easing = await ana.call("save_injury", id=injury, severity="mild", status="improving")
    assert (await ana.snapshot(6, MON))["injuries"][0]["severity"] == "moderate"
    await ana.approve(easing)

    brief = await ana.call("get_week_brief")
    sports = {each["sport"]: each for each in brief["sports"]}
    assert brief.keys().isdisjoint({"key_workouts", "long_workout_min"})
    assert sports["running"]["longest_refused_over"] == {"duration_min": 30}
    assert sports["running"]["target"] == {"duration_min": 90, "distance": 15}
    assert sports["cycling"]["longest_recent"] == {"duration_min": 25}  # no distance was ever recorded
    snapshot = await ana.live(6, {TUE: run(4), WED: LIFT, THU: run(4), SUN: run(4.5)})
    assert "(mild, improving)" in snapshot["brief"][0]

    await ana.approve(await ana.call("save_injury", id=injury, status="resolved"))
    assert "key_workouts" not in await ana.call("get_week_brief")  # not until her return is over
    # The last stage of her return allows her usual 42 minutes, so the long run is worth a warning.
    week = {TUE: run(5), WED: LIFT, THU: run(5), SUN: run(11)}
    assert "injuries" not in await ana.live(7, week, warned=["return_too_much"])
    assert await ana.plan(8, usual_week(12)) == []
    await ana.train(8, usual_week(12))
    [review] = (await ana.snapshot(9, MON))["decisions_due"]  # of the three approvals, only the last still matters
    assert "key_workouts" in await ana.call("get_week_brief")
    assert "as resolved" in review["text"]
    await ana.call("remember", id=review["id"], status="completed", outcome="No pain since")


async def peaks_and_tapers(ana):
    # The break cost her the long run. Winning it back by 2 km a week is worth a warning, and no more.
    await ana.live(9, usual_week(14, "tempo"), warned=["run_too_long"])
    await ana.live(10, usual_week(16, "tempo"), warned=["run_too_long"])
    brief = await ana.call("get_week_brief")
    [running] = [each for each in brief["sports"] if each["sport"] == "running"]
    assert brief["phase"] == "taper"
    assert 0.4 <= running["target"]["distance"] / running["usual_week"]["distance"] <= 0.59
    snapshot = await ana.live(11, {TUE: run(4, "tempo"), WED: LIFT, THU: run(3), SUN: run(8)})
    assert "The race is in 6 days." in snapshot["brief"]


async def races_and_debriefs(ana, race):
    week = {TUE: run(5, "tempo"), THU: run(4), SUN: run(21.1, "race", duration_min=117)}
    assert await ana.plan(12, week) == ["run_too_long"]
    await ana.train(12, week, only=(TUE, THU))
    morning = await ana.snapshot(12, SUN)
    assert ("Race day." in morning["brief"], morning["load"]["form_band"]) == (True, "fresh")
    await ana.train(12, week, only=[SUN])

    after = await ana.snapshot(13, MON)
    [debrief] = after["proposals"]
    assert [each["id"] for each in after["season"]["to_debrief"]] == [race]
    await ana.call("save_race", id=race, result="1:57:00", debrief="Even pace, and the tendon held.")
    told = await ana.snapshot(13, MON)
    assert "to_debrief" not in told["season"]
    assert told["proposals"][0]["reason"] == "The race of 2026-06-14 is over. Approving sets the phase to recovery."
    await ana.call("answer_proposal", id=debrief["id"], answer="approve")
    settled = await ana.snapshot(13, TUE)
    assert (settled["season"]["phase"]["phase"], settled.keys() & QUESTIONS) == ("recovery", set())

    report = await ana.call("get_compliance_report", start_date=day(1, MON), end_date=day(12, SUN))
    assert (report["adherence"]["done"], report["adherence"]["due"]) == (47, 48)
