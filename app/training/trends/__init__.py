"""How a figure moves over weeks and months, and when that is more than chance. docs/trends.md has the rules."""
