"""k-means on a DataFrame's text column, from a vector for each word through PCA and padding."""

from pathlib import Path

import numpy as np
import pandas as pd

from woffle import kmeans, label, pad, pca, pipe, summary, to_matrix, word_matrices

frame = pd.read_csv(Path(__file__).with_name("complaints.csv"))  # model-written

matrices = word_matrices(frame["text"])
narrow = pca(np.vstack(matrices), components=8)  # one PCA of all the words, so that rows compare
frame["words"] = np.split(narrow, np.cumsum([len(matrix) for matrix in matrices])[:-1])

# Texts differ in length, so this column is ragged until it is padded.
frame["group"] = pipe(frame["words"], pad(length=4), to_matrix, kmeans(k=4))
frame["label"] = label(frame["text"], frame["group"], step=summary)

print(pd.crosstab([frame["group"], frame["label"]], frame["topic"]))
