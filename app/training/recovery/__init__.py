"""Sleep, HRV and check-ins, and the verdict that they add up to."""
