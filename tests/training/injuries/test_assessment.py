import pytest

from app.training.injuries.assessment import flags_in


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        ("Pushed off and felt a pop", {"pop"}),
        ("No swelling but heard a snap", {"pop"}),
        ("Did not warm up and it popped", {"pop"}),
        ("No swelling, heard a pop or snap", {"pop"}),
        ("Severe, cannot bear weight", {"cannot_bear_weight"}),
        ("I can’t rise on my toes", {"cannot_rise_on_toes"}),
        ("No pop, snap or numbness. Can bear weight.", set()),
        ("Never locks or gives way", set()),
        ("Tender behind the knee, near the popliteus", set()),
    ],
)
def test_red_flags_are_found_in_notes_unless_they_are_denied(text, flags):
    assert flags_in(text) == flags
