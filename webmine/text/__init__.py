"""Summaries, keywords and search terms for Chinese and English text.

An `analysis` cuts the start of a text into `sentences` and `tokens`, and a `vocabulary` maps these to terms: by the
user's `lexicon`, and by what `english` and `chinese` know of each `word`. From one analysis, `summary` chooses
sentences by their `weight` and `cues` and fits them by their `clauses`, and `keyphrases` ranks the `phrases`.
`wordlists` reads the lists and the factors in `data`.
"""

from typing import NamedTuple

from webmine.errors import InputError
from webmine.text import keyphrases, summary
from webmine.text.analysis import WINDOW, Analysis
from webmine.text.lexicon import Lexicon
from webmine.text.tokens import clean
from webmine.text.vocabulary import vocabulary_for

__all__ = ["Digest", "Lexicon", "digest", "keywords", "summarize", "terms"]

_SENTENCES = 3
_KEYWORDS = 10


class Digest(NamedTuple):
    summary: str
    keywords: list[str]


def summarize(
    text: str,
    title: str | None = None,
    sentences: int | None = None,
    chars: int | None = None,
    lexicon: Lexicon | None = None,
) -> str:
    """The text's most telling sentences, in their order: three, unless `sentences` or `chars` sets another limit."""
    _check(text, title, lexicon)
    _check_limits(sentences=sentences, chars=chars)
    if sentences == 0 or chars == 0:
        return ""
    most = _SENTENCES if sentences is None and chars is None else sentences
    window = max(WINDOW, 500 * (most or 0), 10 * (chars or 0))
    return summary.write(Analysis(text, title, lexicon, window), most, chars)


def keywords(
    text: str, title: str | None = None, top: int | None = _KEYWORDS, lexicon: Lexicon | None = None
) -> list[str]:
    """The words and phrases that say what the text is about, best first, as the text writes them."""
    _check(text, title, lexicon)
    _check_limits(top=top)
    top = _KEYWORDS if top is None else top
    window = min(max(WINDOW, WINDOW * top // _KEYWORDS), 30_000)
    return keyphrases.keywords(Analysis(text, title, lexicon, window), top)


def digest(text: str, title: str | None = None, lexicon: Lexicon | None = None) -> Digest:
    """What `summarize` and `keywords` give by default, from one analysis."""
    _check(text, title, lexicon)
    analysis = Analysis(text, title, lexicon)
    return Digest(summary.write(analysis, _SENTENCES, None), keyphrases.keywords(analysis, _KEYWORDS))


def terms(text: str, lexicon: Lexicon | None = None) -> list[str]:
    """Every word of the whole text but stop words, in order and in lower case."""
    _check(text, None, lexicon)
    vocabulary = vocabulary_for(text := clean(text), lexicon)
    return list(map(str.lower, filter(vocabulary.is_content.__getitem__, vocabulary.tokenize(text))))


def _check(text: object, title: object, lexicon: object) -> None:
    if not isinstance(text, str):
        raise InputError(f"The text must be a str, not {type(text).__name__}. For a page, pass read(body).text.")
    if not isinstance(title, str | None):
        raise InputError(f"The title must be a str or None, not {type(title).__name__}. Give limits by name.")
    if not isinstance(lexicon, Lexicon | None):
        raise InputError(f"The lexicon must be a Lexicon, not {type(lexicon).__name__}. Make one with Lexicon.load.")


def _check_limits(**limits: object) -> None:
    for name, limit in limits.items():
        if limit is not None and (not isinstance(limit, int) or limit < 0):
            raise InputError(f"{name} must be a whole number, 0 or more, not {limit!r}.")
