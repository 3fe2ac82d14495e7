"""A member consents in Chromium. The newcomer is in the ordinary suite."""

from tests.oauth.client import OAuthClient
from tests.oauth.popup import invitation, staged
from tests.web.client import visiting


async def test_a_member_signs_in_allows_denies_and_revokes(tmp_path, clock):
    async with staged(tmp_path, clock) as scene, visiting(scene.spotter) as ana:
        await ana.pair(await invitation(scene.spotter))
        tab = await scene.popup()
        await tab.check("oauth-signin", "Sign in to connect your chat")
        await tab.type("Account key", ana.account_key)
        await tab.press("Sign in")
        await tab.check("oauth-consent", "signed in as Ana")
        await tab.page.get_by_label("Only read").check()
        tokens = (await scene.client.exchange((await scene.answer(tab, "Allow"))["code"])).json()
        assert (tokens["scope"], await scene.client.works(tokens)) == ("read", True)

        tab = await scene.popup()  # the sign-in's cookie comes along from another site
        assert (await scene.answer(tab, "Deny"))["error"] == "access_denied"

        unknown = OAuthClient(scene.spotter.http, callback=f"https://{'long-' * 9}name.example/cb")
        await (await unknown.register(client_name="Claude")).connect(ana)
        await tab.page.goto(unknown.address())
        await tab.check("oauth-consent-unknown", "does not know")
        await tab.page.goto("/account")
        await tab.check("oauth-grants", "A program on your computer")
        await tab.page.get_by_role("button", name="Revoke A program").click()
        await tab.sees("That chat is signed out.")
        assert not await scene.client.works(tokens)
