"""A stand-in for Garmin's sign-in, token and data hosts.

garmin = GarminStandIn()
ana = garmin.add_account("ana@example.org", "secret", code="123456")
ana.add(run("2026-03-09 05:30"), strength("2026-03-10 18:02", minutes=56))
async with serving(garmin.app) as address:
    url = garmin.url(address)
"""

from tests.standins.garmin.activities import activity, ride, run, strength
from tests.standins.garmin.server import GarminStandIn

__all__ = ["GarminStandIn", "activity", "ride", "run", "strength"]
