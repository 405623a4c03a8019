"""English words, judged by short lists and by their endings. Other spaced languages pass as nouns."""

import re
from functools import cache

from webmine.text.word import Word
from webmine.text.wordlists import listed

ACRONYMS = ("IT", "US", "WHO")
"""Stop words in any other letter case."""

_PLURAL = re.compile(r"(?<=..[^aeiou])ies$|(?:(?<=ss)|(?<=sh)|(?<=[^a]ch)|(?<=x))es$|(?<=..[^siu'])s$")
_ADVERB = re.compile(r"...(?<!mi)(?<!pp)(?<!mb)(?<!ma)(?<!ta)(?<!po)(?<!rf)ly$")
_ADJECTIVE = re.compile(r"...(?:ous|ful|less|[ai]ble|ical|ional|ial|ual|ic|[^e]ed)$|-(?:\w+ed|old|like|free)$")


def base_form(token: str) -> str:
    """In lower case and singular, near enough to count a word's forms together."""
    if token in ACRONYMS:
        return token
    word = token.lower().removesuffix("'s")
    if not word.endswith("s") or word in listed("stop_en") or word in ("news", "series"):
        return word
    return _PLURAL.sub(lambda ending: "y" if ending[0] == "ies" else "", word)


def describe(word: str) -> Word:
    """Judge a word in its base form."""
    if word in listed("stop_en"):
        return Word("stop")
    if (word[0].isdigit() and not word[-1].isalpha()) or word in listed("numbers_en"):
        return Word("link", 0.5)
    if word in listed("vague_en"):
        return Word("vague", 0.25)
    if word in listed("adjectives_en"):
        return Word("modifier", 0.15)
    if word in _verb_forms() or _ADVERB.search(word):
        return Word("link", 0.25)
    if word in listed("dual_verbs_en"):
        return Word("verb", 0.6)
    if len(word) == 1 or (word[0].isdigit() and not word.endswith(("d", "g")) and len(word) > 2):
        return Word("letter", 0.25)
    if _ADJECTIVE.search(word):
        return Word("modifier", 0.7)
    return Word("action", 0.7) if word.endswith("ing") else Word("noun", min(1.0, 0.6 + len(word) / 20))


@cache
def _verb_forms() -> frozenset[str]:
    """Each listed verb with its regular endings, but for gerunds that also name things."""
    verbs = listed("verbs_en")
    stems = [stem for verb in verbs for stem in (verb.removesuffix("e"), verb + verb[-1], verb[:-1] + "i")]
    forms = {stem + ending for stem in stems for ending in ("ed", "ing")}
    return frozenset({*verbs, *forms, "goe", "seeing"} - _NAMING_GERUNDS)


_NAMING_GERUNDS = {"learning", "meeting", "operating", "publishing", "teaching", "writing", "hearing", "spending"}
