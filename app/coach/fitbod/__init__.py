"""What the coach copies from Fitbod, shows of it, and writes to it."""
