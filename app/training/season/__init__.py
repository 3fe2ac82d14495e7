"""Races, phases and programs. docs/planning.md explains the rules."""
