"""Injuries, and the gate that keeps plans within them. docs/injuries.md explains the rules."""
