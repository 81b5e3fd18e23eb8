"""From text as typed to text that a model can read."""
