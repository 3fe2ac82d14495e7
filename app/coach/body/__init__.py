"""Body weight, its goal, and nutrition."""
