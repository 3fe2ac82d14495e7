"""Sleep, recovery and check-ins."""
