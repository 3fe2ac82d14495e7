"""Writes a lifting session for one person in one gym. docs/programs.md explains the rules."""
