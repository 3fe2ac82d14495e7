"""One scale of load for lifting and endurance, and what follows from it. docs/endurance.md explains the rules."""
