import pytest

from app.training.sentences import in_a_list


@pytest.mark.parametrize(
    ("things", "said"), [([], ""), (["a"], "a"), (["a", "b"], "a and b"), (["a", "b", "c, d"], "a, b and c, d")]
)
def test_a_list_ends_in_and(things, said):
    assert in_a_list(iter(things)) == said


def test_a_list_can_end_in_another_word():
    assert in_a_list(["a", "b", "c"], ", or ") == "a, b, or c"
