"""Recording injuries, and putting every way of planning through the injury gate."""
