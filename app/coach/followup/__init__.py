"""Plan against reality, and what the coach remembers. docs/coaching.md explains the rules."""
