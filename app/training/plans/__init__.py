"""Planned workouts, and the rules that a plan is held to."""
