"""Measure accuracy on a corpus of saved pages and texts with known answers.

    python benchmarks/accuracy.py FOLDER [TASK ...] [--each]

Prints one JSON object of figures. Only the public Python interface is called. The folder holds:

    detail/SITE, list/SITE, content/SET    pages/ID.html, and truth.json with {"pages": {ID: answer}}
    summary, keywords                      en.jsonl and zh.jsonl, with title, text and the answer on each line

    detail     detail_1, detail_3: learn from 1 or 3 pages, test on the site's others; mean F1 over fields
    list       learn from 2 records; F1 of whole records
    discover   no examples; F1 of the records whose cells hold all the true values
    content    main text, as F1 of 4-token shingles; title, as exact matches
    kind       F1 of telling index pages from content, and the share of content pages called index
    summary    ROUGE-1 of 3 sentences (English) or 140 characters (Chinese)
    keywords   F1 of the top 5; needs nltk
"""

import argparse
import json
import logging
import re
import time
from collections import Counter, defaultdict
from pathlib import Path
from statistics import mean

import webmine

CJK = "\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\uac00-\ud7af"
TOKEN = re.compile(f"[{CJK}]|[^\\W{CJK}]+")
RAISED = []
LOG = logging.getLogger("accuracy")


def note(*words):
    LOG.info(" ".join(map(str, words)))


def attempt(default, function, *args, **kwargs):
    """An exception scores as no answer, and is counted."""
    try:
        return function(*args, **kwargs)
    except Exception as error:
        RAISED.append(error)
        note("raised", repr(error))
        return default


def squeeze(text):
    """Values compare without white space, which markup makes a matter of taste."""
    return "".join((text or "").split())


def f1(hits, said, true):
    return 2 * hits / (said + true) if said + true else 1.0


def grams(tokens, n):
    return Counter(tuple(tokens[i : i + n]) for i in range(len(tokens) - n + 1))


def read(folder, page_id, truth):
    body = (folder / "pages" / f"{page_id}.html").read_bytes()
    # Many pages were saved again as UTF-8 and kept a stale <meta charset>.
    is_utf8 = body.decode("utf-8", "ignore").encode() == body
    content_type = "text/html; charset=utf-8" if is_utf8 else "text/html"
    return webmine.read(body, url=truth["url"], content_type=content_type)


def sets(root, task):
    for path in sorted(root.glob(f"{task}/*/truth.json")):
        yield path.parent, dict(sorted(json.loads(path.read_text("utf-8"))["pages"].items()))


def sites(root, task):
    for folder, truths in sets(root, task):
        yield folder.name, [read(folder, *item) for item in truths.items()], list(truths.values())


def texts(root, task, language):
    with (root / task / f"{language}.jsonl").open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def extracted(samples, others, pages):
    template = attempt(None, webmine.learn, samples, others=others)
    return [attempt([], template.extract, page) if template else [] for page in pages]


def detail(root):
    scores = defaultdict(list)
    for site, pages, truths in sites(root, "detail"):
        for k in (1, 3):
            samples = [
                (page, [{name: values[0] if values else None for name, values in truth["fields"].items()}])
                for page, truth in zip(pages[:k], truths[:k], strict=True)
            ]
            found = extracted(samples, pages[k:], pages[k:])
            for name in truths[0]["fields"]:
                said = [squeeze(records[0].get(name)) if records else "" for records in found]
                true = [[squeeze(value) for value in truth["fields"][name]] for truth in truths[k:]]
                if any(true):
                    hits = sum(value in accepted for value, accepted in zip(said, true, strict=True))
                    scores[f"detail_{k}"].append(f1(hits, sum(map(bool, said)), sum(map(bool, true))))
                    note(site, k, name, round(scores[f"detail_{k}"][-1], 3))
    return {name: mean(values) for name, values in scores.items()}


def record_bag(records, names):
    rows = (tuple(squeeze(record.get(name)) for name in names) for record in records)
    return Counter(row for row in rows if any(row))


def lists(root):
    scores = []
    for site, pages, truths in sites(root, "list"):
        given = truths[0]["records"][:2]
        names = list(given[0])
        hits = said = true = 0
        for index, records in enumerate(extracted([(pages[0], given)], pages[1:], pages)):
            known = record_bag(given if index == 0 else [], names)
            have, want = record_bag(records, names) - known, record_bag(truths[index]["records"], names) - known
            hits, said, true = hits + (have & want).total(), said + have.total(), true + want.total()
        scores.append(f1(hits, said, true))
        note(site, round(scores[-1], 3))
    return {"list": mean(scores)}


def holds(row, value):
    """A cell may carry a label or a unit beside the value, but not the whole record."""
    value = squeeze(value)
    return any(value in cell and len(cell) <= len(value) + 40 for cell in row)


def discover(root):
    scores = []
    for site, pages, truths in sites(root, "list"):
        hits = said = true = 0
        for page, truth in zip(pages, truths, strict=True):
            main = (attempt([], webmine.discover, page) or [[]])[0]
            rows = [[squeeze(value) for value in record.values()] for record in main]
            said, true = said + len(rows), true + len(truth["records"])
            for record in truth["records"]:
                match = next((row for row in rows if all(holds(row, v) for v in record.values() if v)), None)
                if match is not None:
                    rows.remove(match)
                    hits += 1
        scores.append(f1(hits, said, true))
        note(site, round(scores[-1], 3))
    return {"discover": mean(scores)}


def shingles(text):
    tokens = TOKEN.findall(text or "")
    return grams(tokens, min(4, len(tokens))) if tokens else Counter()


def text_and_title(*source):
    page = read(*source)
    return page.text, page.title


def content(root):
    precisions, recalls, titles, seconds = defaultdict(list), defaultdict(list), [], []
    for folder, truths in sets(root, "content"):
        for page_id, truth in truths.items():
            want = shingles(truth["text"])
            if not want or truth["kind"] != "content":
                continue
            start = time.process_time()
            text, title = attempt(("", ""), text_and_title, folder, page_id, truth)
            seconds.append(time.process_time() - start)
            have = shingles(text)
            hits = (have & want).total()
            note(folder.name, page_id, round(f1(hits, have.total(), want.total()), 3))
            for group in ("content", f"content_{folder.name}"):
                recalls[group].append(hits / want.total())
                precisions[group] += [hits / have.total()] if have else []
            titles += [squeeze(title) == squeeze(truth["title"])] if truth["title"] else []
    pairs = {group: (mean(precisions[group] or [0]), mean(recalls[group])) for group in recalls}
    figures = {group: 2 * p * r / (p + r) if p + r else 0 for group, (p, r) in pairs.items()}
    return figures | {"title": mean(titles), "content_ms": 1000 * mean(seconds)}


def is_index(*source):
    return read(*source).kind == "index"


def kind(root):
    rows = [
        (folder.name, truth["kind"] == "index", attempt(False, is_index, folder, page_id, truth))
        for folder, truths in sets(root, "content")
        for page_id, truth in truths.items()
    ]
    judged = [(true, said) for name, true, said in rows if name.startswith(("wcxb", "kind"))]
    return {
        "index": f1(sum(t and s for t, s in judged), sum(s for _, s in judged), sum(t for t, _ in judged)),
        "content_lost": mean(said for _, true, said in rows if not true),
        "content_lost_zh": mean(said for name, true, said in rows if not true and name.endswith("_zh")),
    }


def summary(root):
    figures = {}
    for language, budget, token in (("en", {"sentences": 3}, TOKEN), ("zh", {"chars": 140}, re.compile(r"\w"))):
        scores = []
        for row in texts(root, "summary", language):
            text = attempt("", webmine.summarize, row["text"], title=row["title"], **budget)
            text = text if len(text) <= budget.get("chars", len(text)) else ""
            have, want = (Counter(token.findall(part.lower())) for part in (text, row["summary"]))
            scores.append(f1((have & want).total(), have.total(), want.total()))
        figures[f"summary_{language}"] = mean(scores)
    return figures


def keywords(root):
    from nltk.stem import PorterStemmer

    stem = PorterStemmer().stem
    forms = {"zh": lambda k: squeeze(k.lower()), "en": lambda k: " ".join(map(stem, TOKEN.findall(k.lower())))}
    figures = {}
    for language, form in forms.items():
        scores = []
        for row in texts(root, "keywords", language):
            found = attempt([], webmine.keywords, row["text"], title=row["title"], top=10)
            have, want = list(dict.fromkeys(map(form, found)))[:5], set(map(form, row["keywords"]))
            scores.append(f1(len(want.intersection(have)), 5, len(want)))
        figures[f"keywords_{language}"] = mean(scores)
    return figures


TASKS = {"list": lists} | {task.__name__: task for task in (detail, discover, content, kind, summary, keywords)}

FOLDERS = {"discover": "list", "kind": "content"}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("tasks", nargs="*", metavar="task", help="all of them by default")
    parser.add_argument("--each", action="store_true", help="also print each site's or page's score, to stderr")
    options = parser.parse_intermixed_args()
    logging.basicConfig(format="%(message)s")
    LOG.setLevel(logging.INFO if options.each else logging.WARNING)
    for task in options.tasks or TASKS:
        if task not in TASKS:
            parser.error(f"unknown task {task!r}; choose from {', '.join(TASKS)}")
        if not (folder := options.folder / FOLDERS.get(task, task)).is_dir():
            parser.error(f"{folder} is not a folder; give the one that the corpus was unpacked into")
    figures = {}
    for task in options.tasks or TASKS:
        figures |= TASKS[task](options.folder)
    print(json.dumps({name: round(value, 3) for name, value in figures.items()} | {"raised": len(RAISED)}))


if __name__ == "__main__":
    main()
