"""Cuts text into words and marks, as they are written."""

import re
from itertools import accumulate, pairwise

# Written as a complement: a class that lists the ranges themselves takes milliseconds to compile.
_HAN = re.compile("[^\0-\u33ff\ua000-\U0001ffff]")
# Anything but a letter or digit, unless it is inside a word (node.js, don't) or ends a name (C++, C#).
_MARK = re.compile(r"([^a-zA-Z0-9 ])(?<!\w)(?:(?<!\w[-'’.&])|(?!\w))(?<![Cc]\+\+)(?<![CcF]#)(?:(?<![Cc]\+)|(?!\+))")
# rjieba would take these apart at the apostrophe or accent.
_SPELLED_WORD = re.compile("((?<![A-Za-z])[A-Za-z]*+(?:['’](?<=[A-Za-z].)(?=[a-z])|[À-ÖØ-öø-ԯ])[A-Za-zÀ-ÖØ-öø-ԯ]*+)")
_SPELLING = re.compile("['’À-ԯ]")
_UNUSABLE = re.compile("[\0-\x08\x0e-\x1f\x7f\xad\u200b\ud800-\udfff\ufeff\ufffe\uffff]")

Entry = tuple[str, int | None]
"""A word of a user's dictionary, and its frequency if that gives one."""
Entries = tuple[Entry, ...]


def clean(text: str) -> str:
    """Without invisible characters, and the lone surrogates that rjieba, XML and databases refuse."""
    return _UNUSABLE.sub("", text).replace("\xa0", " ").replace("\r\n", "\n")


def has_han(text: str) -> bool:
    return not text.isascii() and _HAN.search(text) is not None


def tokenize(text: str, entries: Entries = ()) -> list[str]:
    """Every word, mark and line break of a clean text. `entries` are a user's dictionary."""
    if has_han(text):
        return _tokenize_chinese(text, entries)
    return list(filter(None, " ".join(_MARK.split(text)).split(" ")))


def join(tokens: list[str]) -> str:
    """The words as a phrase: spaced, except beside Chinese."""
    phrase = tokens[0]
    for token in tokens[1:]:
        phrase += token if has_han(phrase[-1] + token[0]) else f" {token}"
    return phrase


def _tokenize_chinese(text: str, entries: Entries) -> list[str]:
    """The dictionary is simplified, so traditional text is cut where its simplified form is."""
    from webmine.text import chinese

    cut, simplified = chinese.cutter(entries), chinese.simplified(text) if chinese.may_be_traditional(text) else text
    tokens: list[str] = []
    for index, piece in enumerate(_SPELLED_WORD.split(simplified) if _SPELLING.search(text) else [simplified]):
        tokens += [piece] if index % 2 else cut(piece)
    if simplified != text:
        tokens = [text[start:end] for start, end in pairwise(accumulate(map(len, tokens), initial=0))]
    return [token for token in tokens if token != " "] if " " in text else tokens
