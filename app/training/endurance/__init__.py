"""Thresholds, zones, tests and race times."""
