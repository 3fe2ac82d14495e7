"""Changes that wait for the athlete. docs/proposals.md explains how."""
