from unittest.mock import Mock

from app.cli import serving
from app.settings import Settings

TRAEFIK_IDLE_SECONDS = 90


def test_an_idle_connection_outlasts_the_proxys(tmp_path, monkeypatch):
    server = Mock()
    monkeypatch.setattr(serving.uvicorn, "Server", server)
    monkeypatch.setattr(serving, "gc", Mock())
    monkeypatch.setattr(serving, "create_app", Mock())
    serving.run_server(Settings(_env_file=None, data_dir=tmp_path), Mock())
    [config] = server.call_args.args
    assert config.timeout_keep_alive > TRAEFIK_IDLE_SECONDS
