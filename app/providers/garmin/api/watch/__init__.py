"""Structured workouts: building them, reading them as a watch would, and putting them on the calendar."""
