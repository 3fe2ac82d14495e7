import pytest

from app.engine import zones
from app.providers.fields import zone_name


@pytest.fixture
def system_lists_localtime(monkeypatch):
    monkeypatch.setattr(zones, "available_timezones", lambda: {"Europe/Lisbon", "localtime"})
    zones.zone_names.cache_clear()
    yield
    zones.zone_names.cache_clear()


def test_an_app_cannot_put_a_person_in_the_servers_own_time_zone(system_lists_localtime):
    assert zone_name("localtime") is None
    assert zone_name("Europe/Lisbon") == "Europe/Lisbon"
