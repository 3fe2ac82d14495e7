import re

import pytest

from app.providers.files.activities import MAX_UPLOAD_BYTES
from app.settings import Settings
from tests.hosting.compose import ROOT, configured

EXAMPLE = (ROOT / ".env.example").read_text()
SLOW_LINE_BITS_A_SECOND = 1_500_000


def settings_of(service, monkeypatch):
    for name, value in service["environment"].items():
        monkeypatch.setenv(name, value)
    return Settings(_env_file=None)


def test_the_example_brings_its_own_traefik_and_exposes_nothing_else(tmp_path, monkeypatch):
    project = configured(tmp_path, EXAMPLE)
    spotter, traefik = project["services"]["spotter"], project["services"]["traefik"]
    assert settings_of(spotter, monkeypatch).address == "https://coach.example.org"
    assert (spotter["read_only"], "ports" in spotter, project["networks"]["proxy"].get("external", False)) == (
        True,
        False,
        False,
    )
    resolver = spotter["labels"]["traefik.http.routers.spotter.tls.certresolver"]
    assert f"--certificatesresolvers.{resolver}.acme.email=you@example.org" in traefik["command"]
    assert not any("accesslog" in flag for flag in traefik["command"])


def test_the_bundled_traefik_waits_for_the_largest_upload_on_a_slow_line(tmp_path):
    flags = dict(each.split("=", 1) for each in configured(tmp_path, EXAMPLE)["services"]["traefik"]["command"])
    minutes = int(flags["--entrypoints.websecure.transport.respondingtimeouts.readtimeout"].removesuffix("m"))
    assert minutes * 60 * SLOW_LINE_BITS_A_SECOND >= 8 * MAX_UPLOAD_BYTES


def test_the_examples_other_block_joins_an_existing_traefik(tmp_path):
    env = re.sub(r"^# (?=TRAEFIK_)|^(COMPOSE_PROFILES|ACME_EMAIL).*", "", EXAMPLE, flags=re.MULTILINE)
    project = configured(tmp_path, env)
    assert list(project["services"]) == ["spotter"]
    assert (project["networks"]["proxy"]["name"], project["networks"]["proxy"]["external"]) == ("traefik", True)


@pytest.mark.parametrize(("line", "oauth"), [("# SPOTTER_OAUTH", "off"), ("SPOTTER_OAUTH", "on")])
def test_oauth_is_off_until_the_examples_line_is_uncommented(tmp_path, monkeypatch, line, oauth):
    project = configured(tmp_path, EXAMPLE.replace("# SPOTTER_OAUTH", line))
    assert settings_of(project["services"]["spotter"], monkeypatch).oauth == oauth


def test_a_missing_domain_is_named(tmp_path):
    with pytest.raises(ValueError, match="set DOMAIN"):
        configured(tmp_path, "")


def test_the_replica_and_opengym_examples_combine(tmp_path, monkeypatch):
    files = "compose.yaml:docs/compose/replicas.yaml:docs/compose/opengym.yaml"
    env = f"{EXAMPLE}\nCOMPOSE_FILE={files}\nPOSTGRES_PASSWORD=abc\nOPENGYM_NETWORK=gym\nSPOTTER_MCP_RATE=9/minute"
    spotter = configured(tmp_path, env)["services"]["spotter"]
    settings = settings_of(spotter, monkeypatch)
    assert (spotter["deploy"]["replicas"], set(spotter["networks"])) == (2, {"proxy", "storage", "opengym"})
    assert (settings.database_url, settings.mcp_rate) == (
        "postgresql://spotter:abc@spotter-postgres/spotter",
        "9/minute",
    )


def test_the_opengym_catalogue_is_mounted_read_only_where_the_setting_points(tmp_path):
    env = f"{EXAMPLE}\nCOMPOSE_FILE=compose.yaml:docs/compose/opengym-catalogue.yaml"
    spotter = configured(tmp_path, env)["services"]["spotter"]
    [mount] = [each for each in spotter["volumes"] if each["type"] == "bind"]
    assert (mount["target"], mount["read_only"]) == (spotter["environment"]["SPOTTER_OPENGYM_CATALOGUE"], True)
