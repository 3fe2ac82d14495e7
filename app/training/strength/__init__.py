"""What a lifter's history shows. docs/strength.md explains the rules."""
