"""Planning weeks and seasons."""
