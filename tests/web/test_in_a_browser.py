"""Every page and state, in the order that a friend meets them."""

import json

import pytest

from app.coach.sample import athlete
from app.engine import signing_in
from app.vault import recovery
from tests.coach.injuries.athlete import hurt, injuries
from tests.harness import Chat
from tests.providers.files.exports import STRONG
from tests.standins.fitbod import did, lift, workout
from tests.standins.garmin import run
from tests.standins.intervals import activity, stub
from tests.standins.opengym.profile import document
from tests.web.browsing import SCREENS, browsing
from tests.web.test_account import MARKUP, SQUATS, count, is_dead


@pytest.mark.parametrize("screen", SCREENS)
async def test_a_friend_pairs_uses_and_deletes_their_account(screen, clock, monkeypatch, tmp_path):
    async with browsing(screen, clock, monkeypatch, tmp_path, signup="invite") as tab:
        chat, key = await pair(tab)
        await connect_fitbod(tab)
        await connect_garmin(tab, monkeypatch)
        await connect_opengym(tab)
        await import_a_file(tab)
        await approve(tab, chat)
        chat = await use_the_account(tab, chat)
        await leave(tab, chat, await recover(tab, chat, key))


@pytest.mark.parametrize("screen", SCREENS)
async def test_a_friend_joins_by_opengym_adds_a_garmin_key_and_reads_their_charts(screen, clock, monkeypatch, tmp_path):
    async with browsing(screen, clock, monkeypatch, tmp_path, signup="invite") as tab:
        chat = await join_by_opengym(tab)
        await connect_garmin_by_key(tab)
        await connect_intervals(tab)
        await athlete.fill(await chat.person())
        await tab.page.goto("/account")
        await tab.check("today", "Ease off")
        await tab.press("See charts")
        await tab.check("charts", "planned workouts done")
        await tab.press("10 years")
        await tab.page.locator("#week summary").click()
        await tab.check("charts-ten-years", "Each point is the average of 7 days.")

        tab.world.settings["providers"] = ["fitbod", "opengym"]
        await tab.world.restart()
        await tab.press("Your account")
        await tab.press("Disconnect Garmin")
        await tab.check("switched-off", "The host has switched this app off")


async def test_pairing_works_without_javascript(clock, monkeypatch, tmp_path):
    async with browsing("phone", clock, monkeypatch, tmp_path, java_script_enabled=False) as tab:
        tab.world.garmin.add_account(code="123456", zone="Asia/Tokyo")
        await tab.page.goto("/")
        await tab.press("Make my link")
        chat = await shown_link(tab)
        await tab.press("I have both. Add my apps")
        await tab.press("Connect Garmin")
        await sign_in_slowly(tab, monkeypatch, lambda: tab.sees("taking its time"))
        await tab.type("Code", "123456")
        await tab.press("Finish signing in")
        await tab.sees("Connected to Garmin")

        assert (await chat.call("get_athlete"))["timezone"] == "Asia/Tokyo"


async def shown_link(tab):
    return Chat(tab.world.spotter, (await tab.page.inner_text("#link")).rpartition("/")[2])


async def sign_in(tab, title, email, password):
    await tab.type(f"{title} email", email)
    await tab.type(f"{title} password", password)
    await tab.page.keyboard.press("Enter")


async def sign_in_slowly(tab, monkeypatch, meanwhile):
    hold = tab.world.garmin.hold("login")
    with monkeypatch.context() as patch:
        patch.setattr(signing_in, "PATIENCE_S", 0)
        await sign_in(tab, "Garmin", "ana@example.org", "garmin-password")
        await meanwhile()
    hold.release()


async def pair(tab):
    await tab.page.goto("/connect?invite=spent")
    await tab.check("invitation-spent", "Ask the host for a new one")
    await tab.page.goto(f"/connect?invite={await tab.world.spotter.services.vault.invite('friend')}")
    await tab.check("pairing", "Set up in two minutes")
    await tab.type("What should your coach call you?", "Ana")
    await tab.page.get_by_role("button", name="Make my link").dblclick()
    await tab.check("welcome", "Two things to keep, Ana.")
    chat, key = await shown_link(tab), await tab.page.inner_text("#account-key")

    await tab.press("Copy link")
    await tab.sees("Copied")
    assert await tab.page.evaluate("navigator.clipboard.readText()") == chat.url
    athlete = await chat.call("get_athlete")
    assert (athlete["timezone"], athlete["unit_system"]) == ("Europe/Lisbon", "metric")

    await tab.press("I have both. Add my apps")
    await tab.check("apps", "Three things to ask first")
    await tab.press("Your account")
    await tab.check("account-new", "No workout here yet")
    await tab.press("See charts")
    await tab.check("charts-empty", "Plan my week")
    await tab.press("Your account")
    return chat, key


async def connect_fitbod(tab):
    first, other = tab.world.fitbod.add_account(), tab.world.fitbod.add_account("bo@example.com", first_name="Bo")
    first.add(workout("2026-03-02T17:05:00Z", lift("Back Squat", did(100, 5))))
    await tab.press("Connect Fitbod")
    await sign_in(tab, "Fitbod", first.email, "mistyped")
    await tab.check("fitbod-refused", "did not accept")
    await sign_in(tab, "Fitbod", first.email, first.password)
    await tab.check("connected", "up to date")

    await tab.press("Continue")
    await tab.press("Reconnect Fitbod")
    await sign_in(tab, "Fitbod", other.email, other.password)
    await tab.check("other-account", "a different account")
    await tab.press("Keep the earlier account")
    await tab.sees("Reconnect Fitbod")
    await tab.press("Back to your apps")


async def connect_garmin(tab, monkeypatch):
    tab.world.garmin.add_account(code="123456").add(run("2026-03-09 06:30"), run("2026-03-11 06:30"))
    await tab.press("Connect Garmin")
    await tab.press("Paste tokens instead")
    await tab.check("garmin", "garmin-login")
    await sign_in_slowly(tab, monkeypatch, lambda: tab.check("signing-in", "taking its time"))
    await tab.type("Code", "000000")
    await tab.press("Finish signing in")
    await tab.check("code-refused", "You have 2 tries")

    hold = tab.world.garmin.hold("activities/search")
    await tab.type("Code", "123456")
    await tab.press("Finish signing in")
    await tab.check("importing", "Your history is coming in")
    hold.release()
    await tab.sees("2 workouts since 9 Mar 2026")
    await tab.press("Continue")


async def connect_garmin_by_key(tab):
    runner = tab.world.garmin.add_account()
    runner.api_key = "GCDC_an-invented-key"
    await tab.press("Connect Garmin")
    await tab.press("Use a Personal API key instead")
    await tab.type("Personal API key", "GCDC_mistyped")
    await tab.press("Use this key")
    await tab.check("garmin-key-refused", "only by its owner")
    await tab.type("Personal API key", runner.api_key)
    await tab.press("Use this key")
    await tab.sees("Connected to Garmin")
    await tab.world.settle()


async def connect_intervals(tab):
    account = tab.world.intervals.add_account()
    account.add(activity("2026-03-08 06:30"), stub("2026-03-12 18:00"))
    await tab.press("Continue")
    await tab.press("Connect intervals.icu")
    await tab.type("API key", "mistyped")
    await tab.press("Connect intervals.icu")
    await tab.check("intervals-refused", "did not accept that key")
    await tab.type("API key", account.key)
    await tab.press("Connect intervals.icu")
    await tab.sees("1 workout since 8 Mar 2026")
    await tab.check("intervals-connected", "withholds 1 recent activity")
    await tab.press("Continue")
    await tab.check("apps-with-intervals", "upload Strava")
    await tab.world.settle()


async def connect_opengym(tab):
    tab.world.opengym.seed(document())
    await tab.press("Connect openGym")
    await tab.type("Pairing code", "AAAAAAAA")
    await tab.press("Connect openGym")
    await tab.page.get_by_role("alert").wait_for()
    await tab.check("opengym-refused", "Pair the mobile app")
    await tab.type("Pairing code", tab.world.opengym.code())
    await tab.press("Connect openGym")
    await tab.sees("2 workouts since 9 Mar 2026")
    await tab.press("Continue")


async def join_by_opengym(tab):
    tab.world.opengym.seed(document(workouts=[], bodyweight=[]))
    await tab.page.goto("/connect/opengym")
    await tab.check("opengym-newcomer", "Your pairing code is your invitation")
    await tab.type("Pairing code", tab.world.opengym.code())
    await tab.press("Make my link")
    chat = await shown_link(tab)
    await tab.press("I have both. Add my apps")
    return chat


async def approve(tab, chat):
    proposal = await chat.call("save_injury", id=await hurt(chat), status="resolved")
    await tab.page.goto(proposal["approval_url"])
    await tab.check("approval", "This loosens a safety rule")
    await tab.press("Approve")
    await tab.check("approved", "The change is in force")
    assert await injuries(chat) == []


async def import_a_file(tab):
    await tab.press("Import a file")
    await tab.check("import", "Importing twice")
    await tab.page.set_input_files("#file", {"name": "strong.csv", "mimeType": "text/csv", "buffer": STRONG.encode()})
    await tab.press("Import")
    await tab.check("import-unit", "kg or lb")
    await tab.page.get_by_label("Pounds").check()
    await tab.press("Import")  # the file is still chosen
    await tab.check("imported", "2 new workouts")


async def use_the_account(tab, chat):
    for name in ("Monday", "Legs", "Push", "Pull", "Easy day", MARKUP):
        await chat.call("log_workout", name=name, exercises=SQUATS)
    tab.world.fitbod.accounts[0].revoke()
    tab.world.garmin.fail("activities/search")
    assert (await chat.call("sync_sources"))["status"] == "partial"
    await tab.press("Your account")
    await tab.check("account", MARKUP)
    await tab.page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    await tab.check("account-unfolded", "Sign in again")
    tab.world.garmin.recover()
    await tab.press("See charts")
    await tab.check("charts-sparse", "Fitbod needs you to sign in again")
    await tab.press("Your account")
    await tab.press("See earlier changes")
    await tab.check("changes", "The last 8 changes")
    await tab.page.get_by_role("button", name="Undo").first.dblclick()
    await tab.check("undone", f"Undone: Logged {MARKUP}")

    await tab.press("Your account")
    await tab.press("Replace or revoke")
    await tab.press("Replace this link")
    await tab.check("new-link", "The old link has stopped working")
    new = await shown_link(tab)
    assert (await is_dead(chat), await count(new)) == (True, 12)
    await tab.page.goto(new.url)
    await tab.check("link-opened", "This link is for your chat")
    return new


async def recover(tab, chat, old_key):
    await tab.page.goto("/account")
    await tab.press("Sign out")
    await tab.check("signin", "Welcome back")
    await tab.press("I have lost my key")
    await tab.check("recover", "Lost your key?")
    person = await chat.person()
    await tab.type("Your link", chat.url)
    await tab.type("Recovery code", await recovery.issue_code(person.services.vault, person.store.person_id))
    await tab.press("Make a new key")
    await tab.check("new-key", "Your new account key")
    key = await tab.page.inner_text("#account-key")
    assert key != old_key
    await tab.press("I have saved it")
    return key


async def leave(tab, chat, key):
    async with tab.page.expect_download() as started:
        await tab.press("Download everything (JSON)")
    exported = json.loads((await (await started.value).path()).read_text())
    assert "history/garmin/2026-03" in {each["name"] for each in exported["records"]}

    await tab.press("Delete this account")
    await tab.type("Your account key, to confirm", "wrong")
    await tab.press("Delete everything for good")
    await tab.check("delete-refused", "nothing was changed")
    await tab.type("Your account key, to confirm", key)
    await tab.press("Delete everything for good")
    await tab.check("deleted", "Your account is deleted")
    assert await is_dead(chat)

    await tab.page.goto("/signin")
    await tab.page.context.clear_cookies()
    await tab.type("Account key", key)
    await tab.press("Sign in")
    await tab.check("error", "Allow cookies")
