"""English words, judged by short lists and by their endings. Other spaced languages pass as nouns."""

from functools import cache

from webmine.text.word import Word
from webmine.text.wordlists import listed

ACRONYMS = ("IT", "US", "WHO")
"""Stop words in any other letter case."""

_PLURAL_ES = ("sses", "shes", "tches", "nches", "rches", "oaches", "xes")
_NOT_PLURAL = ("ss", "is", "us", "news", "series")
_NOT_ADVERB = ("mily", "pply", "mbly", "maly", "taly", "poly", "rfly", "july")
_ADJECTIVE = ("ous", "ful", "less", "able", "ible", "ical", "ional", "ial", "ual", "ic", "ed", "-old", "-like", "-free")
_NOT_ADJECTIVE = ("eed", "table", "cable", "variable", "clinic", "music", "logic", "traffic", "manual", "material")
_NAMING_GERUNDS = {"hearing", "learning", "meeting", "operating", "publishing", "spending", "teaching", "writing"}

_NUMBER, _PLAIN, _LETTER = Word("link", 0.5), Word("link", 0.25), Word("letter", 0.25)
_MODIFIER, _ACTION = Word("modifier", 0.7), Word("action", 0.7)
_NOUN_OF_LENGTH = [Word("noun", 0.6 + length / 20) for length in range(9)]


def base_form(token: str) -> str:
    """In lower case and singular, near enough to count a word's forms together."""
    word = token.lower()
    if not word.endswith(("s", "it", "who")):
        return word
    if token in ACRONYMS:
        return token
    word = word.removesuffix("'s")
    if len(word) < 4 or not word.endswith("s") or word.endswith(_NOT_PLURAL) or word in listed("stop_en"):
        return word
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    return word[:-2] if word.endswith(_PLURAL_ES) else word[:-1]


def describe(word: str) -> Word:
    """Judge a word in its base form."""
    if known := _listed_words().get(word):
        return known
    if word[0].isdigit():
        return _LETTER if word[-1].isalpha() else _NUMBER
    if len(word) > 4:
        if word.endswith("ly") and not word.endswith(_NOT_ADVERB):
            return _PLAIN
        if word.endswith(_ADJECTIVE) and not word.endswith(_NOT_ADJECTIVE):
            return _MODIFIER
        if word.endswith("ing"):
            return _ACTION
    return _LETTER if len(word) == 1 else _NOUN_OF_LENGTH[min(len(word), 8)]


@cache
def _listed_words() -> dict[str, Word]:
    """Where lists overlap, the later one holds."""
    return {
        **dict.fromkeys(listed("dual_verbs_en"), Word("verb", 0.6)),
        **dict.fromkeys(_verb_forms(), _PLAIN),
        **dict.fromkeys(listed("adjectives_en"), Word("modifier", 0.15)),
        **dict.fromkeys(listed("vague_en"), Word("vague", 0.25)),
        **dict.fromkeys(listed("numbers_en"), _NUMBER),
        **dict.fromkeys(listed("stop_en"), Word("stop")),
    }


def _verb_forms() -> set[str]:
    """Each listed verb with its regular endings, but for gerunds that also name things."""
    verbs = listed("verbs_en")
    stems = [stem for verb in verbs for stem in (verb.removesuffix("e"), verb + verb[-1], verb[:-1] + "i")]
    forms = {stem + ending for stem in stems for ending in ("ed", "ing")}
    return {*verbs, *forms, base_form("goes"), "seeing"} - _NAMING_GERUNDS
