"""From groups of texts to their names."""
