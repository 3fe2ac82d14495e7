"""Recording injuries, and holding every door to the gate."""
