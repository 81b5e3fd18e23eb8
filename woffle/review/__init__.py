"""Reviewing a hierarchy: edits, the sheets that ask for them, and extending it."""
