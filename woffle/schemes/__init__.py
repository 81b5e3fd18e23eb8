"""Tables of categories: placing texts in one, and editing it."""
