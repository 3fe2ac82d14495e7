"""A reload, Back, forward or a double tap loses and doubles nothing, in Chromium."""

from tests.standins.opengym.profile import document
from tests.web.browsing import browsing
from tests.web.test_approvals import resolving
from tests.web.test_in_a_browser import shown_link, sign_in


async def stays(tab, *selectors):
    """Through a reload, Back and forward."""
    shown = [await tab.page.inner_text(each) for each in selectors]
    await tab.page.reload()
    assert [await tab.page.inner_text(each) for each in selectors] == shown
    await tab.page.go_back()
    await tab.page.go_forward()
    assert [await tab.page.inner_text(each) for each in selectors] == shown
    return shown


async def test_a_friend_reloads_every_step(clock, monkeypatch, tmp_path):
    await reload_every_step("phone", clock, monkeypatch, tmp_path)


async def reload_every_step(screen, clock, monkeypatch, tmp_path):
    async with browsing(screen, clock, monkeypatch, tmp_path, signup="invite") as tab:
        chat, key = await pair(tab)
        key = await renew_the_key(tab, key)
        await make_a_link(tab)
        await enter_a_code(tab)
        await approve_signed_out(tab, chat, key)
        await open_the_link(tab, chat)


async def pair(tab):
    await tab.page.goto(f"/connect?invite={await tab.world.spotter.services.vault.invite('friend')}).")
    await tab.press("Make my link")
    await tab.check("welcome-kept", "They know you as friend")
    _, key = await stays(tab, "#link", "#account-key")
    await tab.page.go_back()
    await tab.check("back-at-the-invitation", "already has an account, so you need no other")
    await tab.press("See it again")
    chat = await shown_link(tab)
    await tab.press("I have both. Add my apps")
    await tab.sees("Three things to ask first")
    await tab.page.go_back()
    await tab.check("keys-gone", "no longer shown")
    return chat, key


async def renew_the_key(tab, key):
    await tab.page.goto("/account")
    await tab.press("Make a new account key")
    await tab.type("Your present account key", key)
    await tab.press("Make a new key")
    await tab.check("key-kept", "Your new account key")
    [new] = await stays(tab, "#account-key")
    await tab.press("I have saved it")
    return new


async def make_a_link(tab):
    await tab.press("Make a new link")
    await tab.press("Make the link")
    await tab.check("link-kept", "Your new link")
    await stays(tab, "#link")
    await tab.press("I have it. Back to my account")
    await tab.sees("The host knows you as friend")
    assert await tab.page.locator("#links .entries > li").count() == 2


async def enter_a_code(tab):
    runner = tab.world.garmin.add_account(code="123456")
    await tab.page.goto("/connect/garmin")
    await sign_in(tab, "Garmin", runner.email, runner.password)
    await tab.sees("You have 3 tries")
    await tab.type("Code", "000000")
    await tab.press("Finish signing in")
    await tab.sees("You have 2 tries")
    asked = len(tab.world.garmin.requests)
    await stays(tab, "#code-hint")
    assert len(tab.world.garmin.requests) == asked

    other = await tab.world.join()
    runner.code, code = None, runner.code
    await other.connect_garmin(runner.email, runner.password)
    runner.code = code
    await tab.type("Code", code)
    await tab.press("Finish signing in")
    await tab.check("move-it-here", "Move Garmin here?")
    await stays(tab, "h1")
    await tab.press("Move it here")
    await tab.sees("Connected to Garmin")
    await tab.world.settle()
    runner.code = None
    await other.connect_garmin(runner.email, runner.password)
    await tab.page.goto("/connect/garmin")
    await tab.check("moved-away", "connected to another Spotter account")


async def approve_signed_out(tab, chat, key):
    await tab.page.context.clear_cookies()
    await tab.page.goto((await resolving(chat))["approval_url"])
    await tab.type("Account key", key)
    await tab.page.keyboard.press("Enter")
    await tab.sees("as resolved")


async def open_the_link(tab, chat):
    await tab.page.goto(chat.url)
    await tab.check("link-with-label", "The host knows you as friend")
    await tab.press("Lost that key?")
    await tab.check("recover-with-label", "as friend")
    assert (await tab.page.goto(chat.url[:-1])).status == 404
    tab.errors.clear()  # Chromium reports that status
    await tab.check("link-unknown", "This link does not work")


async def test_a_double_tap_without_javascript_spends_one_code(clock, monkeypatch, tmp_path):
    async with browsing("phone", clock, monkeypatch, tmp_path, signup="invite", java_script_enabled=False) as tab:
        tab.world.opengym.seed(document())
        posts, vault = [], tab.world.spotter.services.vault
        tab.page.on("request", lambda request: request.method == "POST" and posts.append(request))
        await tab.page.goto("/connect/opengym")
        await tab.type("Pairing code", tab.world.opengym.code())
        await tab.page.get_by_role("button", name="Make my link").scroll_into_view_if_needed()
        button = await tab.page.get_by_role("button", name="Make my link").bounding_box()

        async with vault.database.transaction():  # so that the first tap is still unanswered at the second
            for _ in range(2):
                async with tab.page.expect_request(lambda request: request.method == "POST"):
                    await tab.page.mouse.click(button["x"] + 20, button["y"] + 10)

        await tab.sees("Two things to keep")
        assert (len(posts), await vault.count_people()) == (2, 1)
        await tab.press("I have both. Add my apps")
        await tab.sees("Reconnect openGym")
