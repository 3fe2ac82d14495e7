import pytest
from typer.testing import CliRunner

from app.cli import cli
from app.errors import BadInput
from app.settings import load


@pytest.fixture(autouse=True)
def away_from_any_env_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SPOTTER_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setattr("app.logs.configure", lambda form: None)


@pytest.mark.parametrize(
    ("name", "wrong"),
    [
        ("PUBLIC_URL", "coach.example.org"),
        ("PUBLIC_URL", "https://example.org/spotter"),
        ("PUBLIC_URL", "https://example.org:port"),
        ("DATABASE_URL", "mysql://db/spotter"),
        ("REDIS_URL", "valkey:6379"),
        ("SIGNUP", "maybe"),
        ("MCP_RATE", "fast"),
        ("PROVIDERS", "fitbod,strava"),
        ("TRUSTED_PROXIES", "*"),
        ("FITBOD_URL", "http://127.0.0.1:1"),
        ("GARMIN_STRATEGIES", "magic"),
    ],
)
def test_a_wrong_value_is_named_with_an_example(monkeypatch, name, wrong):
    monkeypatch.setenv(f"SPOTTER_{name}", wrong)
    with pytest.raises(BadInput, match=f"SPOTTER_{name} is wrong.*Example: SPOTTER_{name}=."):
        load()


@pytest.mark.parametrize(
    ("public_url", "host", "address", "signup"),
    [
        ("", "127.0.0.1", "http://127.0.0.1:9000", "open"),
        ("", "0.0.0.0", "http://127.0.0.1:9000", "invite"),
        ("https://Coach.example.org:443/", "127.0.0.1", "https://coach.example.org", "invite"),
    ],
)
def test_sign_up_is_open_only_on_loopback_without_a_public_address(monkeypatch, public_url, host, address, signup):
    monkeypatch.setenv("SPOTTER_PUBLIC_URL", public_url)
    settings = load().served_at(host, 9000)
    assert (settings.address, settings.signup) == (address, signup)


def test_invite_prints_an_address_and_keeps_the_database_owner_only(tmp_path, monkeypatch):
    monkeypatch.setenv("SPOTTER_PUBLIC_URL", "https://coach.example.org")
    result = CliRunner().invoke(cli, ["invite", "climbing partner"])
    assert result.stdout.startswith("https://coach.example.org/connect?invite=")
    assert (tmp_path / "data" / "spotter.db").stat().st_mode & 0o777 == 0o600


def test_invite_says_when_its_address_cannot_reach_a_friend():
    assert "set SPOTTER_PUBLIC_URL" in CliRunner().invoke(cli, ["invite", "climbing partner"]).stderr


def test_a_misspelt_name_is_warned_of_without_its_value(tmp_path, monkeypatch):
    (tmp_path / ".env").write_text("SPOTTER_DATABASE_URI=postgresql://u:secret@db/x\nDOMAIN=coach.example.org\n")
    monkeypatch.setenv("SPOTTER_PUBLICURL", "https://coach.example.org")
    monkeypatch.setenv("SPOTTER_SERVICE_PORT", "8000")
    assert CliRunner().invoke(cli, ["people"]).stderr.splitlines() == [
        "SPOTTER_DATABASE_URI is not a setting, and is ignored. Did you mean SPOTTER_DATABASE_URL?",
        "SPOTTER_PUBLICURL is not a setting, and is ignored. Did you mean SPOTTER_PUBLIC_URL?",
    ]
