"""A newcomer consents in Chromium. The member is a drill."""

from tests.oauth.popup import invitation, staged


async def test_an_invited_newcomer_pairs_on_the_way(tmp_path, clock):
    async with staged(tmp_path, clock) as scene:
        tab = await scene.popup()
        await tab.press("Make one")
        await tab.check("oauth-pairing", "Make your account first")
        await tab.type("Invitation", await invitation(scene.spotter))
        await tab.type("What should your coach call you?", "Bo")
        await tab.press("Make my link")
        await tab.check("oauth-welcome", "Two things to keep")
        await tab.press("I have both. Connect my chat")

        tokens = (await scene.client.exchange((await scene.answer(tab, "Allow"))["code"])).json()
        assert (await scene.client.call(tokens, "get_athlete"))["name"] == "Bo"
