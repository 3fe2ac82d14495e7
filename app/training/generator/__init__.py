"""Writes a lifting session for one person in one gym. docs/generator.md explains the rules."""
