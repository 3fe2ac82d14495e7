"""A stand-in for Garmin's sign-in, token and data hosts.

garmin = GarminStandIn()
ana = garmin.add_account("ana@example.org", "secret", code="123456")
ana.add(run("2026-03-09 05:30"), strength("2026-03-10 18:02", minutes=56))
ana.wear(date(2026, 3, 18), days=30, sleep_h=7, hrv=48)
ana.weigh_ins.append(weigh_in("2026-03-17 07:00", 71.5))
ana.fitness = fit(date(2026, 3, 18))
async with serving(garmin.app) as address:
    url = garmin.url(address)
"""

from tests.standins.garmin.activities import activity, ride, run, strength
from tests.standins.garmin.figures import fit, weigh_in
from tests.standins.garmin.server import GarminStandIn

__all__ = ["GarminStandIn", "activity", "fit", "ride", "run", "strength", "weigh_in"]
