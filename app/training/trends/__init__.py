"""How a figure moves over weeks and months, and when that is more than chance. docs/history.md has the rules."""
