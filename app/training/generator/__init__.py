"""Writes a lifting session for one person in one gym. docs/strength.md explains the rules."""
