"""The theme of optimus: fastText vectors, Ward's linkage, and the cascade of labels."""

from woffle.clustering.linking import cluster
from woffle.embedding.pooling import embed
from woffle.labelling.cascading import label
from woffle.parsing.cleaning import parse

__all__ = ["cluster", "embed", "label", "parse", "select"]

select = label
