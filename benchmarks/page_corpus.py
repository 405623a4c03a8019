"""The labelled pages that the page models learn from, and the measures they are judged by."""

import json
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from statistics import mean
from zlib import crc32

import numpy as np

import webmine

CJK = "\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\uac00-\ud7af"
TOKEN = re.compile(f"[{CJK}]|[^\\W{CJK}]+")
FOLDS = 5


@dataclass
class Example:
    source: str
    name: str
    site: str
    body: bytes
    url: str | None
    kind: str
    text: str | None = None
    title: str | None = None
    date: str | None = None
    author: str | None = None

    @property
    def fold(self):
        """All pages of a site share a fold, whichever source they come from."""
        labels = [label for label in self.site.lower().split(".") if label not in ("com", "co", "org", "gov", "edu")]
        return crc32(labels[-2 if len(labels) > 1 and len(labels[-1]) <= 3 else -1].encode()) % FOLDS

    def read(self):
        # Many pages were saved again as UTF-8 and kept a stale <meta charset>.
        is_utf8 = self.body.decode("utf-8", "ignore").encode() == self.body
        return webmine.read(self.body, self.url, "text/html; charset=utf-8" if is_utf8 else "text/html")


def corpus(root: Path):
    """The content sets, and for the page kind alone a few pages from each list and detail site."""
    for task, kind, most in (("content", None, None), ("list", "index", 3), ("detail", "content", 3)):
        for path in sorted(root.glob(f"{task}/*/truth.json")):
            for name, truth in sorted(json.loads(path.read_text("utf-8"))["pages"].items())[:most]:
                yield Example(
                    path.parent.name if task == "content" else task,
                    name,
                    truth.get("site") or path.parent.name.split("-")[-1 if task == "detail" else 0],
                    (path.parent / "pages" / f"{name}.html").read_bytes(),
                    truth["url"],
                    kind or truth["kind"],
                    *map(truth.get, ("text", "title", "date", "author")),
                )


def shingles(text):
    tokens = TOKEN.findall(text or "")
    size = min(4, len(tokens))
    return Counter(zip(*(tokens[i:] for i in range(size)), strict=False))


def overlap(found, wanted):
    """Precision (None if nothing was found) and recall of one page's four-token shingles."""
    have, want = shingles(found), shingles(wanted)
    hits = (have & want).total()
    return hits / have.total() if have else None, hits / want.total()


def f1(overlaps):
    precision, recall = mean(p for p, _ in overlaps if p is not None), mean(r for _, r in overlaps)
    return 2 * precision * recall / (precision + recall)


def label_blocks(texts, wanted):
    """For each block: is it part of the wanted text, and how many tokens has it?"""
    want, lines = shingles(wanted), {tuple(TOKEN.findall(line)) for line in wanted.splitlines()}
    blocks = [TOKEN.findall(text) for text in texts]
    tokens = [token for block in blocks for token in block]
    covered = np.zeros(len(tokens))
    for at, shingle in enumerate(zip(*(tokens[i:] for i in range(4)), strict=False)):
        if shingle in want:
            covered[at : at + 4] = 1
    sizes = np.array([len(block) for block in blocks])
    shares = np.array([part.mean() if len(part) else 0.0 for part in np.split(covered, sizes.cumsum()[:-1])])
    labels = (shares > 0.65) | np.array([0 < len(block) < 4 and tuple(block) in lines for block in blocks])
    _drop_copies(labels, blocks, sizes, " ".join(TOKEN.findall(wanted)))
    return labels, sizes


def _drop_copies(labels, blocks, sizes, wanted):
    """Where the page has a block more often than the wanted text has, keep the copies in the best company."""
    company = np.convolve(labels * np.sqrt(sizes) - 0.5 * ~labels, np.ones(11))[5:-5]
    copies = {}
    for at in np.flatnonzero(labels):
        copies.setdefault(" ".join(blocks[at]), []).append(at)
    for text, places in copies.items():
        if len(places) > 1:
            labels[sorted(places, key=lambda at: -company[at])[max(1, wanted.count(text)) :]] = False
    labels[(sizes < 4) & (company < -2)] = False
