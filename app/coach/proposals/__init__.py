"""Changes that wait for the athlete. docs/coaching.md explains how."""
