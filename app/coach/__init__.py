"""What a person can ask for. Tools and pages call the same functions."""
