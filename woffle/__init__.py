"""Turn a column of short, messy text into a labelled hierarchy."""

from woffle import sentiment
from woffle.classifying import classify
from woffle.clustering.linking import cluster, cut, link, linkage
from woffle.embedding.adapting import adapt
from woffle.embedding.encoders import transformer
from woffle.embedding.keywords import emphasise
from woffle.embedding.learning import Encoder, learn_vectors
from woffle.embedding.pooling import embed
from woffle.grouping import hierarchy
from woffle.labelling.cascading import cascade, explain, label
from woffle.labelling.hypernyms import hypernym
from woffle.labelling.members import Label
from woffle.labelling.phrases import common_word
from woffle.labelling.spelling import best_spelling
from woffle.labelling.substrings import common_substring
from woffle.labelling.summaries import summary
from woffle.language.wordnet import NounIndex, noun_index
from woffle.language.words import stopwords
from woffle.opening import load
from woffle.parsing.cleaning import decode, encode, parse, regex, strip
from woffle.parsing.reading import learn_reading
from woffle.parsing.respelling import respell
from woffle.result import Hierarchy
from woffle.schemes.assigning import Assignment
from woffle.schemes.bundled import EVERYDAY
from woffle.schemes.spellings import join_spellings
from woffle.schemes.tree import Group
from woffle.stage import freeze, pipe
from woffle.tables import Table, read_table, write_table
from woffle.tiering.cuts import cut_tiers
from woffle.tiering.names import find_names
from woffle.tiering.naming import name_tiers
from woffle.toolkit.analysis import Analysis
from woffle.toolkit.centroids import kmeans
from woffle.toolkit.counts import bag_of_words, sequences, tfidf
from woffle.toolkit.lookup import word_matrices, word_vectors
from woffle.toolkit.pipelines import as_estimator
from woffle.toolkit.plots import loading_plot, scatter_plot, score_plot, scree_plot
from woffle.toolkit.reduction import concepts, pca, principal_components, svd
from woffle.toolkit.shapes import pad, to_matrix
from woffle.toolkit.training import train_fasttext
from woffle.toolkit.vocabularies import Vocabulary, vocabulary
from woffle.views.dendrogram import dendrogram_plot

__all__ = [
    "EVERYDAY",
    "Analysis",
    "Assignment",
    "Encoder",
    "Group",
    "Hierarchy",
    "Label",
    "NounIndex",
    "Table",
    "Vocabulary",
    "adapt",
    "as_estimator",
    "bag_of_words",
    "best_spelling",
    "cascade",
    "classify",
    "cluster",
    "common_substring",
    "common_word",
    "concepts",
    "cut",
    "cut_tiers",
    "decode",
    "dendrogram_plot",
    "embed",
    "emphasise",
    "encode",
    "explain",
    "find_names",
    "freeze",
    "hierarchy",
    "hypernym",
    "join_spellings",
    "kmeans",
    "label",
    "learn_reading",
    "learn_vectors",
    "link",
    "linkage",
    "load",
    "loading_plot",
    "name_tiers",
    "noun_index",
    "pad",
    "parse",
    "pca",
    "pipe",
    "principal_components",
    "read_table",
    "regex",
    "respell",
    "scatter_plot",
    "score_plot",
    "scree_plot",
    "sentiment",
    "sequences",
    "stopwords",
    "strip",
    "summary",
    "svd",
    "tfidf",
    "to_matrix",
    "train_fasttext",
    "transformer",
    "vocabulary",
    "word_matrices",
    "word_vectors",
    "write_table",
]
