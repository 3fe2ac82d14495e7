"""What the coach does that is particular to openGym: its feed, its writes and its schedule."""
