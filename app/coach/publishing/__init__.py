"""Keeping the copies of the plan on a watch and in a gym app the same as the plan."""
