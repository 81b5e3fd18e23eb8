"""From texts to vectors, and from vectors to better ones."""
