"""`hierarchy`, rebuilt from the public stages: copy it, and change any step."""

from pathlib import Path

from woffle import (
    cut_tiers,
    find_names,
    join_spellings,
    learn_reading,
    learn_vectors,
    link,
    name_tiers,
    pipe,
)


def own_hierarchy(texts: list[str]) -> list[list[str]]:
    """Give each text's label in each tier, finest tier first."""
    read = learn_reading(texts)
    things = pipe(texts, read, join_spellings)
    encode = learn_vectors(things.readings)
    names = find_names(things.readings, encode(things.readings))
    scheme, paths, _ = pipe(names.points, link, cut_tiers, name_tiers(things, names))
    return [[scheme[id].label if id else "" for id in ids] for ids in things.for_texts(paths).T]


if __name__ == "__main__":
    goods = Path(__file__).with_name("goods.txt").read_text("utf-8").splitlines()
    for labels in list(zip(*own_hierarchy(goods), strict=True))[::20]:
        print(" < ".join(dict.fromkeys(labels)))
