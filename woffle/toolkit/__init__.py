"""General stages to swap into a pipe: counts, word vectors, PCA, SVD and k-means."""
