"""Ways to look at a result."""
