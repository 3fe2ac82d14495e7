"""One scale of load for lifting and endurance, and what follows from it. docs/load.md explains the rules."""
