from tests.faults.conftest import anyio_backend, athlete, saved

__all__ = ["anyio_backend", "athlete", "saved"]
