"""Train the two page models, and print their figures cross-validated by site.

usage: python benchmarks/train_page.py CORPUS      (needs catboost; writes webmine/page/blocks.json and kinds.json)

The models hold feature numbers, borders and leaf values, and no text.
"""

import json
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import mean

import msgspec
import numpy as np
from catboost import CatBoostClassifier
from page_corpus import FOLDS, corpus, f1, label_blocks, overlap, shingles
from page_invented import invented

from webmine.page.forest import Forest, Trees
from webmine.page.understanding import INDEX_FROM, Reading

MODELS = Path(__file__).parent.parent / "webmine" / "page"
BLOCKS = {"iterations": 160, "depth": 6, "learning_rate": 0.12, "rsm": 0.3, "l2_leaf_reg": 50}
KINDS = {"iterations": 400, "depth": 4, "learning_rate": 0.04, "rsm": 0.15, "l2_leaf_reg": 5}


class Case:
    """An example, read, with a sample of its blocks weighted so that every page counts about the same."""

    def __init__(self, example, random):
        self.example, page = example, example.read()
        self.reading = Reading(page.root, page.url, page.base_url, page.encoding)
        self.labelled = bool(shingles(example.text) and self.reading.outline.texts)
        if self.labelled:
            labels, sizes = label_blocks(self.reading.outline.texts, example.text)
            weights = (sizes + 2) / ((sizes * labels).sum() + 60)
            weights /= max(1, weights.sum() / 5)
            weights *= 0.15 if example.kind == "index" else 0.4 if example.source == "invented" else 1
            chosen = np.minimum(1, weights * 100)
            sample = random.random(len(sizes)) < chosen
            self.blocks = self.reading.features[:, sample], labels[sample], (100 * weights / chosen)[sample]

    def kinds(self):
        """Once with its URL and once without, since a page may be read from a file."""
        columns = [self.reading.kind_features(self.chances, url) for url in (self.example.url, None)]
        weight = 0.3 if self.example.source == "invented" else 1
        return np.hstack(columns), [self.example.kind == "index"] * 2, [weight, weight / 2]


def fit(parts, settings):
    features, labels, weights = (np.hstack(part) for part in zip(*parts, strict=True))
    model = CatBoostClassifier(**settings, border_count=32, thread_count=1, verbose=0, allow_writing_files=False)
    model.fit(features.T, labels, sample_weight=weights)
    with tempfile.TemporaryDirectory() as folder:
        model.save_model(f"{folder}/model.json", format="json")
        trees = json.loads(Path(folder, "model.json").read_text())["oblivious_trees"]
    trees = [tree for tree in trees if len(tree["splits"]) == settings["depth"]]
    return Trees(
        [[split["float_feature_index"] for split in tree["splits"]] for tree in trees],
        [[float(f"{split['border']:.5g}") for split in tree["splits"]] for tree in trees],
        [[round(value, 3) for value in tree["leaf_values"]] for tree in trees],
    )


def folds(cases):
    for fold in range(FOLDS):
        yield [c for c in cases if c.example.fold != fold], [c for c in cases if c.example.fold == fold]


def cross_validate_blocks(cases):
    for seen, unseen in folds(cases):
        forest = Forest(fit([case.blocks for case in seen if case.labelled], BLOCKS))
        for case in unseen:
            case.chances = forest.chances(case.reading.features)
    overlaps = defaultdict(list)
    for case in cases:
        example = case.example
        if case.labelled and example.kind == "content" and example.source != "invented":
            case.overlap = overlap(case.reading.document(case.chances, "content").text, example.text)
            overlaps["content"].append(case.overlap)
            overlaps[f"content_{example.source}"].append(case.overlap)
    return {name: f1(values) for name, values in overlaps.items()}


def cross_validate_kinds(cases):
    for seen, unseen in folds(cases):
        forest = Forest(fit([case.kinds() for case in seen], KINDS))
        for case in unseen:
            case.index_chance = forest.chances(case.kinds()[0])[0]
    return kind_figures(cases, INDEX_FROM)


def kind_figures(cases, border):
    rows = [(case.example.source, case.example.kind == "index", bool(case.index_chance > border)) for case in cases]
    rows = [row for row in rows if row[0] not in ("invented", "list", "detail")]
    judged = [(true, said) for source, true, said in rows if source.startswith(("wcxb", "kind"))]
    return {
        "index": 2 * sum(true and said for true, said in judged) / sum(true + said for true, said in judged),
        "content_lost": mean(said for _, true, said in rows if not true),
        "content_lost_zh": mean(said for source, true, said in rows if not true and source.endswith("_zh")),
    }


def load(root):
    random = np.random.default_rng(0)
    cases = (Case(example, random) for example in [*corpus(root), *invented()])
    return [case for case in cases if case.reading.outline.texts]


def save(cases):
    blocks = fit([case.blocks for case in cases if case.labelled], BLOCKS)
    (MODELS / "blocks.json").write_bytes(msgspec.json.encode(blocks) + b"\n")
    (MODELS / "kinds.json").write_bytes(msgspec.json.encode(fit([case.kinds() for case in cases], KINDS)) + b"\n")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    cases = load(Path(sys.argv[1]))
    figures = cross_validate_blocks(cases) | cross_validate_kinds(cases)
    print(json.dumps({name: round(value, 3) for name, value in figures.items()}))
    save(cases)
