import pytest

from tests.faults.saved import KINDS
from tests.faults.test_damage import healthy, survives

__all__ = ["healthy"]


@pytest.mark.parametrize("kind", sorted(KINDS))
async def test_each_kind_of_record_damaged_in_turn(saved, healthy, athlete, kind):
    await survives(saved, healthy, kind)
