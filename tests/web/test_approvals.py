from tests.coach.injuries.athlete import hurt, injuries
from tests.web.client import visiting


async def resolving(chat):
    return await chat.call("save_injury", id=await hurt(chat), status="resolved")


async def test_the_page_says_what_would_change_and_approving_changes_it(ana):
    proposal = await resolving(ana.chat)
    page = await ana.open(proposal["approval_url"])
    assert "Mark your moderate left Achilles injury as resolved." in page.text
    assert "Allow running, jumping and calf work, which your left Achilles injury forbids." in page.text
    assert await injuries(ana.chat)
    page = await ana.send("/approvals")
    assert ("Approved." in page.text, await injuries(ana.chat)) == (True, [])


async def test_the_account_page_leads_to_what_is_waiting(ana):
    await resolving(ana.chat)
    page = await ana.open("/account")
    assert 'href="/approvals"' in page.html
    assert "1 change" in page.text


async def test_each_button_answers_its_own_proposal(ana):
    await resolving(ana.chat)
    knee = await ana.chat.call("save_injury", id=await hurt(ana.chat, region="knee"), status="resolved")
    forms = (await ana.open("/approvals")).hidden("/approvals")
    [form] = [each for each in forms if (each["id"], each["answer"]) == (knee["id"], "approve")]
    await ana.send("/approvals", **form)
    assert [each["region"] for each in await injuries(ana.chat)] == ["achilles"]


async def test_a_rejection_keeps_its_reason_and_text_stays_text(ana):
    arguments = {"goals": "<script>x</script>"}
    await ana.chat.call("propose_change", tool="update_athlete", arguments=arguments, reason="<b>Bold</b>")
    page = await ana.open("/approvals")
    assert "not set → <script>x</script>" in page.text
    assert "<b>Bold" not in page.html
    page = await ana.send("/approvals", answer="reject", reason="Not <i>now</i>")
    assert "Reason: Not <i>now</i>" in page.text


async def test_an_expired_proposal_is_refused_on_a_page_left_open(ana, clock):
    await resolving(ana.chat)
    await ana.open("/approvals")
    clock.advance(days=7)
    assert "expired" in (await ana.send("/approvals")).alert
    assert await injuries(ana.chat)


async def test_a_change_that_no_longer_passes_says_why(ana):
    arguments = {"name": "Legs", "exercises": [{"exercise": "calf raise", "set_count": 3, "reps": 8}]}
    await ana.chat.call("propose_change", tool="build_routine", arguments=arguments, reason="Calves")
    await hurt(ana.chat)
    page = await ana.fill("/approvals")
    assert (page.status, "rules out Calf Raise" in page.text) == (400, True)


async def test_approving_needs_the_persons_own_sign_in_and_form(spotter, ana, stranger):
    form = {"id": (await resolving(ana.chat))["id"], "answer": "approve"}
    assert (await stranger.open("/approvals")).path == "/signin"
    assert (await stranger.fill("/signin", account_key=ana.chat.key)).status != 200
    assert (await stranger.http.post("/approvals", data=form)).status_code == 403
    assert (await ana.http.post("/approvals", data=form)).status_code == 403
    async with visiting(spotter) as ben:
        await resolving((await ben.pair()).chat)
        assert "No proposal" in (await ben.fill("/approvals", **form)).alert
    assert await injuries(ana.chat)
