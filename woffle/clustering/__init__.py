"""From vectors to groups."""
