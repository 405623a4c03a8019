"""Measure `analyze` on the corpus's news texts.

usage: python -m benchmarks.analysis CORPUS                    accuracy, beside the baselines
       python -m benchmarks.analysis CORPUS FOLDER N en|zh     fill FOLDER with N pages and records to time it on
"""

import json
import random
import re
import sys
import time
from pathlib import Path

import numpy as np
from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import normalized_mutual_info_score as nmi
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.svm import LinearSVC
from threadpoolctl import threadpool_limits

from tests.analysis import stock
from webmine.analysis.subjects.classes import classify
from webmine.analysis.subjects.partition import partition
from webmine.analysis.vectors import Vectorizer
from webmine.store.columns import to_json
from webmine.text import keywords, summarize, terms

SEEDS = range(100, 105)  # none was used to choose a setting


def read(corpus, language):
    with (corpus / "topics" / f"{language}.jsonl").open(encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def ours(texts, labels):
    start, vectorizer = time.process_time(), Vectorizer()
    for text in texts:
        vectorizer.add(text)
    vectors = vectorizer.finish()
    reading = (time.process_time() - start) / len(texts) * 1000
    classes, groups = classify(vectors, dict(enumerate(labels)))[0], partition(vectors.rows)
    return classes.accuracy, nmi(labels, groups), len(set(groups)), classes.sure, classes.accuracy_when_sure, reading


def baseline(texts, labels):
    """k-means is told the true number of classes."""
    rows = TfidfVectorizer(analyzer=terms, sublinear_tf=True, min_df=2).fit_transform(texts)
    accuracy = cross_val_score(LinearSVC(), rows, labels, cv=StratifiedKFold(5, shuffle=True, random_state=0)).mean()
    return accuracy, nmi(labels, KMeans(len(set(labels)), n_init=10, random_state=0).fit_predict(rows))


def accuracy(corpus):
    print("columns: accuracy, NMI, clusters, share sure, accuracy when sure, ms to read a text")
    for language in ("en", "zh"):
        rows = read(corpus, language)
        texts, labels = [row["text"] for row in rows], [row["label"] for row in rows]
        samples = [random.Random(seed).sample(range(len(rows)), len(rows) * 4 // 5) for seed in SEEDS]
        summaries = [summarize(text) for text in texts]
        for name, method, used in (
            ("ours", ours, texts),
            ("baseline", baseline, texts),
            ("summaries", ours, summaries),
        ):
            parts = np.array([method([used[n] for n in each], [labels[n] for n in each]) for each in samples])
            print(language, name, "all", np.round(method(used, labels), 3), "samples", parts.mean(0).round(3), end=" ")
            print("NMI of each", parts[:, 1].round(3), flush=True)


def fill(corpus, folder, count, language):
    """Each page is half of one text and half of another of its class. Half of the pages have a category."""
    rows, chance, records = read(corpus, language), random.Random(0), stock.jobs(count)
    alike = {label: [row["text"] for row in rows if row["label"] == label] for label in {row["label"] for row in rows}}
    digests = [{"summary": summarize(row["text"]), "keywords": to_json(keywords(row["text"]))} for row in rows]
    pages = []
    for number, record in enumerate(records):
        row, digest = rows[number % len(rows)], digests[number % len(rows)]
        other = chance.choice(alike[row["label"]])
        page = {"title": re.match(r".{0,40}", row["text"])[0], "published": record["posted"], "language": language}
        page["text"] = row["text"][: len(row["text"]) // 2] + other[len(other) // 2 :]
        pages.append(page | digest | {"categories": to_json([row["label"]]) if chance.random() < 0.5 else None})
    stock.fill(f"sqlite:///{folder / 'data' / 'webmine.db'}", pages, records)


if __name__ == "__main__":
    with threadpool_limits(1):
        if len(sys.argv) == 2:
            accuracy(Path(sys.argv[1]))
        else:
            fill(Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3]), sys.argv[4])
