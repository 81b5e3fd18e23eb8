"""PCA of a bag of words, with its score and loading plots. Usage: word_pca.py [PICTURE]"""

import sys
from pathlib import Path

import matplotlib.pyplot as plt
import pandas as pd

import woffle

frame = pd.read_csv(Path(__file__).with_name("complaints.csv"))  # model-written

known = woffle.vocabulary(frame["text"], stopwords=woffle.stopwords())
counts = woffle.bag_of_words(frame["text"], vocabulary=known)
analysis = woffle.principal_components(counts, 4, standardize=False, terms=known.terms)

for number, terms in analysis.top_terms(4).items():
    print(f"component {number}:", ", ".join(f"{term} {weight:+.2f}" for term, weight in terms))

figure, (left, right) = plt.subplots(1, 2, figsize=(12, 5), layout="constrained")
woffle.score_plot(analysis, groups=frame["topic"], names=0, ax=left)
woffle.loading_plot(analysis, names=15, ax=right)

picture = sys.argv[1] if len(sys.argv) > 1 else "word_pca.png"
figure.savefig(picture)
print("plots saved in", picture)
