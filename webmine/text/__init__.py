"""Summaries, keywords and search terms for Chinese and English text."""

import re
from collections import Counter
from importlib.resources import files
from typing import NamedTuple

from webmine.text.lexicon import Lexicon

__all__ = ["Digest", "Lexicon", "digest", "keywords", "summarize", "terms"]

_STOP = {
    w
    for name in ("en", "zh")
    for w in files("webmine.text.data").joinpath(f"stop_{name}.txt").read_text("utf-8").split()
}


class Digest(NamedTuple):
    summary: str
    keywords: list[str]


def terms(text: str, lexicon: Lexicon | None = None) -> list[str]:
    words = re.findall(r"\w+", text.lower())
    if re.search("[\u4e00-\u9fff]", text):
        import rjieba

        words = rjieba.cut(" ".join(words))
    stop = _STOP | lexicon.stop_words if lexicon else _STOP
    return [word for word in words if word != " " and word not in stop]


def summarize(
    text: str, title: str | None = None, sentences: int = 3, chars: int | None = None, lexicon: Lexicon | None = None
) -> str:
    return " ".join(re.split(r"(?<=[.!?])\s+|(?<=[。！？])|\n", text[:10_000])[:sentences])[:chars]


def keywords(text: str, title: str | None = None, top: int = 10, lexicon: Lexicon | None = None) -> list[str]:
    counts = Counter(terms(f"{title or ''} {text[:10_000]}", lexicon))
    return [word for word, _ in counts.most_common() if len(word) > 1][:top]


def digest(text: str, title: str | None = None, lexicon: Lexicon | None = None) -> Digest:
    return Digest(summarize(text, title, lexicon=lexicon), keywords(text, title, lexicon=lexicon))
