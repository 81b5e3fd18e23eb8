"""Coding texts to the user's own classification: reading one, learning it, and checking that."""
