import pytest

from tests.end_to_end.server import real_server


@pytest.fixture
async def server(tmp_path):
    async with real_server(tmp_path, signup="invite") as server:
        yield server
