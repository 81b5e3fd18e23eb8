"""The SVD concepts of some sentence vectors, and how many of them keep the grouping."""

from pathlib import Path

import pandas as pd
from sklearn.metrics import adjusted_rand_score

from woffle import concepts, cut, embed, linkage, parse, pipe

texts = pd.read_csv(Path(__file__).with_name("complaints.csv"))["text"]  # model-written

vectors = pipe(texts, parse, embed)
analysis = concepts(vectors, texts=texts)

for number, [(text, score)] in analysis.keep(1, 2, 3, 4).top_texts(1).items():
    print(f"concept {number}: {score:+.2f} {text}")

whole = pipe(vectors, linkage, cut(groups=4))
print(f"\nconcepts  variance  agreement with the groups of all {vectors.shape[1]} columns")
for count in (1, 2, 3, 4, 8, 16, len(analysis.numbers)):
    kept = analysis.keep(*range(1, count + 1))
    agreement = adjusted_rand_score(whole, pipe(kept.scores, linkage, cut(groups=4)))
    print(f"{count:8}  {kept.explained.sum():8.0%}  {agreement:.2f}")
