"""The one history: storing, reading, logging and importing workouts."""
