"""Measure the learner with other samples than the first, and time it.

    python benchmarks/learning.py FOLDER

FOLDER is the corpus that accuracy.py describes. Each site is learned again from each of its first four pages in turn.
"""

import json
import sys
import time
from pathlib import Path
from statistics import mean, median

from accuracy import f1, record_bag, sites, squeeze

import webmine

TURNS = 4


def timed(function, *args):
    start = time.process_time()
    return function(*args), time.process_time() - start


def detail(pages, truths, count, times):
    given = [{name: next(iter(values), None) for name, values in truth["fields"].items()} for truth in truths[:count]]
    samples = [(page, [record]) for page, record in zip(pages, given, strict=False)]
    template, learning = timed(webmine.learn, samples, pages[count:])
    found, applying = timed(lambda: [template.extract(page) or [{}] for page in pages[count:]])
    times.append((learning, 1000 * applying / len(found), len(pages), count))
    for name in given[0]:
        said = [squeeze(records[0].get(name)) for records in found]
        true = [[squeeze(value) for value in truth["fields"][name]] for truth in truths[count:]]
        if any(true):
            hits = sum(value in accepted for value, accepted in zip(said, true, strict=True))
            yield f1(hits, sum(map(bool, said)), sum(map(bool, true)))


def listed(pages, truths, turn):
    given = truths[0]["records"][2 * turn : 2 * turn + 2]
    template, names = webmine.learn([(pages[0], given)], pages[1:]), list(given[0])
    known = record_bag(given, names)
    have = record_bag([record for page in pages for record in template.extract(page)], names) - known
    want = record_bag([record for truth in truths for record in truth["records"]], names) - known
    return f1((have & want).total(), have.total(), want.total())


def main(root):
    scores, times = {"detail_1": [], "detail_3": [], "list": []}, []
    for _, pages, truths in sites(root, "detail"):
        for turn in range(TURNS):
            for count in (1, 3):
                turned = pages[turn:] + pages[:turn], truths[turn:] + truths[:turn]
                scores[f"detail_{count}"] += detail(*turned, count, times)
    for _, pages, truths in sites(root, "list"):
        scores["list"] += [listed(pages, truths, turn) for turn in range(TURNS)]
    learning = [seconds for seconds, _, pages, count in times if pages >= 50 and count == 3]
    applying = [milliseconds for _, milliseconds, _, _ in times]
    figures = {name: mean(values) for name, values in scores.items()}
    figures |= {"learn_s_median": median(learning), "learn_s_most": max(learning)}
    figures |= {"apply_ms_median": median(applying), "apply_ms_mean": mean(applying), "apply_ms_most": max(applying)}
    print(json.dumps({name: round(value, 3) for name, value in figures.items()}))


if __name__ == "__main__":
    main(Path(sys.argv[1])) if len(sys.argv) == 2 else sys.exit(__doc__)
