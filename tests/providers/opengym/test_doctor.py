import re


async def test_the_doctor_shows_the_documents_shape_and_nothing_in_it(spotter, chat):
    response = await spotter.http.post(f"{chat.url}/doctor")
    revision, document = response.json()["reads"]
    assert [(each["read"], each["problem"]) for each in (revision, document)] == [
        ("revision", None),
        ("document", None),
    ]
    [reply] = document["replies"]
    assert "state.workouts[].d: string" in reply["shape"]
    assert not re.search(r"\d\d", " ".join(reply["shape"]))
