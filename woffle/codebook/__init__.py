"""A hierarchy as a codebook: saved, reviewed, and applied to new texts."""
