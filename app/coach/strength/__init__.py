"""Lifting: trends and records, gyms, routines and generated workouts."""
