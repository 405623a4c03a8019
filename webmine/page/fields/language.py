"""The language of a text."""

import re

_SAMPLE = 600  # characters
_SCRIPTS = {"ja": "[\u3040-\u30ff]+", "ko": "[\uac00-\ud7af]+", "zh": "[\u3400-\u9fff]+"}
_ENGLISH = frozenset(["the", "of", "and", "to", "is", "for", "with", "that", "this", "are", "you", "it", "from", "or"])
_LANGUAGE_TAG = re.compile(r"[a-z]{2,3}(?![a-z])")


def language_of(text: str, lang: str = "") -> str | None:
    """An ISO 639 code. The text outranks `lang`, which templates often leave at "en" and translations at "zh"."""
    sample = text[:_SAMPLE]
    if language := _by_script(sample):
        return language
    words = sample.lower().split()
    if sum(map(_ENGLISH.__contains__, words)) > len(words) / 10:
        return "en"
    declared = _LANGUAGE_TAG.match(lang.lower())
    if declared and declared[0] not in _SCRIPTS:
        return declared[0]
    return "en" if sample.isascii() and not _ENGLISH.isdisjoint(words) else None


def _by_script(sample: str) -> str | None:
    least = len(sample) / 12
    if len(sample.encode(errors="replace")) - len(sample) <= 2 * least:  # too few characters of three bytes
        return None
    return next((name for name, runs in _SCRIPTS.items() if sum(map(len, re.findall(runs, sample))) > least), None)
