"""Code job adverts to a classification, from its titles and the rows that are already coded.

The adverts, their codes and the classification are model-written.
"""

from pathlib import Path

import woffle

HERE = Path(__file__).parent

adverts = woffle.read_table(HERE / "adverts.csv", "title")
tree = woffle.classify(adverts.texts, HERE / "occupations.csv", coded=adverts.strings("occupation"))
print(tree)
print("Code these next:", ", ".join(tree.worth_coding(5)))

new = ["Agency nurse", "Airline pilot", "Backend developer"]
columns = tree.assign(new).columns
for row in zip(new, columns["code_2"], columns["tier_2"], columns["score"], strict=True):
    print("{:20} {:4} {:24} {:.2f}".format(*row))
