"""Train the two page models, and print their figures cross-validated by site.

usage: python benchmarks/train_page.py CORPUS

Needs scikit-learn and the manuals. Writes blocks.json and kinds.json in webmine/page/models.
"""

import json
import sys
from collections import defaultdict
from pathlib import Path
from statistics import mean

import msgspec
import numpy as np
from page_corpus import FOLDS, corpus, f1, label_blocks, overlap, shingles
from page_fitting import fit_network, fit_trees
from page_invented import invented
from page_manuals import MANUALS, manual
from page_site import refine

from webmine.page.fields.urls import Resolver
from webmine.page.models.kind import INDEX_FROM, page_features
from webmine.page.models.network import Network
from webmine.page.models.selection import select
from webmine.page.models.trees import Trees
from webmine.page.understanding import Reading

MODELS = Path(__file__).parent.parent / "webmine" / "page" / "models"


class Case:
    """An example, read, with a sample of its blocks weighted so that every page counts about the same."""

    def __init__(self, example, random):
        self.example, page = example, example.read()
        self.reading = Reading(page.tree, page.url, Resolver(page.base_url, page.encoding))
        self.features = self.reading.features() if self.reading.outline.texts else None
        self.document = None
        self.labelled = bool(shingles(example.text) and self.reading.outline.texts)
        if self.labelled:
            labels, sizes = label_blocks(self.reading.outline.texts, example.text)
            weights = (sizes + 2) ** 0.7
            weights /= (weights * labels).sum() + 18
            weights /= max(1, weights.sum() / 5)
            weights *= 0.15 if example.kind == "index" else 0.3 if example.source in ("invented", *MANUALS) else 1
            chosen = np.minimum(1, weights * 100)
            sample = random.random(len(sizes)) < chosen
            self.blocks = self.features[:, sample], labels[sample], (100 * weights / chosen)[sample]

    def kinds(self):
        """Once with its URL and once without, since a page may be read from a file."""
        layout, metadata = self.reading.layout, self.reading.metadata
        urls = self.example.url, None
        columns = [page_features(layout, self.features, self.chances, metadata, url) for url in urls]
        weight = 0.4 if self.example.source in ("invented", *MANUALS) else 1
        return np.column_stack(columns), [self.example.kind == "index"] * 2, [weight, weight / 2]


def fit_blocks(cases):
    parts = zip(*(case.blocks for case in cases if case.labelled), strict=True)
    return fit_network(*map(np.hstack, parts), hidden=64, steps=4000, dropout=0.12, decay=0.05)


def fit_kinds(cases):
    parts = zip(*(case.kinds() for case in cases), strict=True)
    settings = {"n_estimators": 250, "learning_rate": 0.06, "max_features": 0.08, "min_samples_leaf": 20}
    return fit_trees(*map(np.hstack, parts), max_depth=3, subsample=0.8, **settings)


def folds(cases):
    for fold in range(FOLDS):
        yield [c for c in cases if c.example.fold != fold], [c for c in cases if c.example.fold == fold]


def cross_validate_blocks(cases):
    for seen, unseen in folds(cases):
        network = Network(fit_blocks(seen))
        for case in unseen:
            case.chances = network.chances(case.features)
    overlaps = defaultdict(list)
    for case in cases:
        example = case.example
        if case.labelled and example.kind == "content" and example.source != "invented":
            case.document = case.reading.describe("content", select(case.reading.layout, case.chances))
            case.overlap = overlap(case.document.text, example.text)
            overlaps["manuals" if example.source in MANUALS else "content"].append(case.overlap)
            overlaps[f"content_{example.source}"].append(case.overlap)
    return {name: f1(values) for name, values in overlaps.items()} | profile_figures(cases)


def profile_figures(cases):
    """The main text of the corpus's sites of five pages or more, before and after the site profile."""
    sites = defaultdict(list)
    for case in cases:
        if case.document and case.example.source not in MANUALS:
            sites[case.example.site].append(case)
    pairs = [
        (overlap(case.document.text, case.example.text), overlap(refined.text, case.example.text))
        for site in sites.values()
        if len(site) >= 5
        for case, refined in zip(site, refine([case.document for case in site]), strict=True)
    ]
    alone, refined = zip(*pairs, strict=True)
    return {"site_pages": len(pairs), "site_alone": f1(alone), "site_refined": f1(refined)}


def cross_validate_kinds(cases):
    for seen, unseen in folds(cases):
        trees = Trees(fit_kinds(seen))
        for case in unseen:
            case.index_chance = case.reading.index_chance(trees, case.features, case.chances)
    return kind_figures(cases, INDEX_FROM)


def kind_figures(cases, border):
    rows = [(case.example.source, case.example.kind == "index", bool(case.index_chance > border)) for case in cases]
    rows = [row for row in rows if row[0] not in ("invented", "list", "detail", *MANUALS)]
    judged = [(true, said) for source, true, said in rows if source.startswith(("wcxb", "kind"))]
    return {
        "index": 2 * sum(true and said for true, said in judged) / sum(true + said for true, said in judged),
        "content_lost": mean(said for _, true, said in rows if not true),
        "content_lost_zh": mean(said for source, true, said in rows if not true and source.endswith("_zh")),
    }


def load(root):
    random = np.random.default_rng(0)
    manuals = [example for name in MANUALS for example in manual(name, 60) if example.kind]
    cases = (Case(example, random) for example in [*corpus(root), *invented(), *manuals])
    return [case for case in cases if case.reading.outline.texts]


def save(cases):
    for name, fit in (("blocks", fit_blocks), ("kinds", fit_kinds)):
        (MODELS / f"{name}.json").write_bytes(msgspec.json.encode(fit(cases)) + b"\n")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    cases = load(Path(sys.argv[1]))
    figures = cross_validate_blocks(cases) | cross_validate_kinds(cases)
    print(json.dumps({name: round(value, 3) for name, value in figures.items()}))
    save(cases)
