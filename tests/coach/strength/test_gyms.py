import pytest

PLATES = [{"weight": 45, "count": 4}, {"weight": 10, "count": 2}, {"weight": 2.5, "count": 2}]


async def gyms(chat):
    return (await chat.call("get_athlete")).get("gyms", [])


async def test_a_gym_shows_how_its_names_were_understood(chat):
    saved = await chat.call("save_gym", name="Home", equipment=["Power cage", "TRX", "bench"], dumbbells=[10, 5, 10])
    assert saved["understood"] == {"Power cage": "rack", "TRX": "suspension_trainer"}
    assert await gyms(chat) == [
        {
            "id": saved["id"],
            "name": "Home",
            "default": True,
            "weight_unit": "kg",
            "equipment": ["bench", "dumbbells", "rack", "suspension_trainer"],
            "dumbbells": [5, 10],
        }
    ]


async def test_pound_plates_come_back_as_labelled_for_a_metric_person(chat):
    await chat.call("save_gym", name="Garage", equipment=["garage gym"], plates=PLATES, weight_unit="lb")
    await chat.call("save_gym", name="garage", kettlebells=[35])
    [gym] = await gyms(chat)
    assert (gym["weight_unit"], gym["plates"], gym["kettlebells"]) == ("lb", PLATES, [35])


async def test_a_preset_can_be_added_to_and_taken_from(chat):
    full = await chat.call("save_gym", equipment=["full gym"], add=["sled"])
    assert full["gym"]["equipment"] == ["full_gym", "sled"]
    assert "dumbbells, kettlebells, machines, plates" in full["note"]
    less = await chat.call("save_gym", remove=["smith", "kettlebells"])
    assert less["id"] == full["id"]
    assert {"smith_machine", "kettlebell", "sled"} & set(less["gym"]["equipment"]) == {"sled"}


async def test_the_first_gym_is_the_default_until_another_is_chosen_or_it_is_deleted(chat):
    await chat.call("save_gym", name="Home", equipment=["band"])
    club = await chat.call("save_gym", name="Club", equipment=["full_gym"])
    assert [each.get("default") for each in await gyms(chat)] == [True, None]
    await chat.call("save_gym", id=club["id"], default=True)
    await chat.call("delete_item", id=club["id"])
    assert [each.get("default") for each in await gyms(chat)] == [None, True]
    assert "Home, Club" in await chat.error("save_gym", add=["box"])
    await chat.call("delete_item", id=club["id"], dry_run=False)
    assert [(each["name"], each["default"]) for each in await gyms(chat)] == [("Home", True)]


@pytest.mark.parametrize(
    ("given", "code", "advice"),
    [
        ({"equipment": []}, "empty_gym", "full_gym, garage_gym, hotel_gym, bodyweight"),
        ({}, "empty_gym", "dumbbells"),
        ({"equipment": ["ketlebel"]}, "unknown_equipment", "Nearest: kettlebell"),
        ({"dumbbells": [5, -5]}, "impossible_value", "from 0.1 to 160 kg"),
        ({"kettlebells": [1600]}, "impossible_value", "to 100 kg"),
        ({"plates": [{"weight": 20.41, "count": 2}]}, "impossible_value", "Nearest: 20.5 kg"),
        ({"machines": [{"step": 0}]}, "impossible_value", "from 0.1"),
        ({"machines": [{"step": 10, "max": 5}]}, "impossible_value", "less than its step"),
    ],
)
async def test_a_bad_gym_is_refused_with_valid_choices_and_nothing_is_saved(chat, given, code, advice):
    [finding] = await chat.findings("save_gym", name="Home", **given)
    assert finding["code"] == code
    assert advice in finding["message"] + finding["fix"]
    assert await gyms(chat) == []


async def test_a_gym_without_equipment_must_say_so(chat):
    saved = await chat.call("save_gym", name="Park", equipment=["bodyweight"])
    assert saved["gym"]["equipment"] == ["bodyweight"]


async def test_a_dry_run_saves_no_gym_and_one_person_never_sees_anothers(spotter, chat):
    preview = await chat.call("save_gym", equipment=["band"], dry_run=True)
    assert (preview["status"], "id" in preview, await gyms(chat)) == ("dry_run", False, [])
    saved = await chat.call("save_gym", equipment=["band"])
    assert "Saved gyms: none" in await (await spotter.join()).error("delete_item", id=saved["id"], dry_run=False)
