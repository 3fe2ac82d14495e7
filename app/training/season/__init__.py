"""Races, phases and programs. docs/season.md explains the rules."""
