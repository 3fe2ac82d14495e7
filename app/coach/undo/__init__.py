"""Taking back a change."""
