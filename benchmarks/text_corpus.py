"""The labelled texts that the summary and keyword models are trained and measured on, and their measures.

A corpus folder holds summary/{en,zh}.jsonl (text, title, summary) and keywords/{en,zh}.jsonl (text, title, keywords).
"""

import json
import re
from collections import Counter
from functools import cache
from pathlib import Path

from nltk.stem import PorterStemmer

BUDGETS = {"en": (3, None), "zh": (None, 140)}  # sentences, characters
UNITS = {"en": re.compile(r"\w+"), "zh": re.compile(r"\w")}

stem = cache(PorterStemmer().stem)


def rows(corpus: Path, task: str, language: str) -> list[dict]:
    with (corpus / task / f"{language}.jsonl").open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


@cache
def rouge_1(language: str, summary: str, reference: str) -> float:
    have, want = (Counter(UNITS[language].findall(text.lower())) for text in (summary, reference))
    return 2 * (have & want).total() / (have.total() + want.total())


def keyword_form(language: str, keyword: str) -> str:
    if language == "zh":
        return "".join(keyword.lower().split())
    return " ".join(map(stem, UNITS["en"].findall(keyword.lower())))


def f1_at_5(language: str, found: list[str], true: list[str]) -> float:
    have = list(dict.fromkeys(keyword_form(language, keyword) for keyword in found))[:5]
    want = {keyword_form(language, keyword) for keyword in true}
    return 2 * len(want.intersection(have)) / (5 + len(want))
