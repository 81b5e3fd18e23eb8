"""From one tree of texts to named tiers."""
