"""The guidance that ships with Spotter. Its text is in data/, one TOML table a topic."""
