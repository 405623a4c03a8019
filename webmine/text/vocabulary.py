"""Maps words as written to terms, and remembers each answer, so that a text is analysed by dictionary look-ups."""

from functools import cache, lru_cache
from itertools import compress, count
from types import ModuleType
from unicodedata import normalize

from webmine.memo import Memo
from webmine.text import english
from webmine.text.lexicon import Lexicon
from webmine.text.tokens import has_han, join, tokenize
from webmine.text.word import Word

_JOINT = "\x01"  # stands for the spaces within a lexicon's phrase, which is one term
_LONGEST_WORD = 64


class Vocabulary:
    """The built-in word lists together with one lexicon. Only `with_chinese` reads its Chinese entries."""

    def __init__(self, lexicon: Lexicon, with_chinese: bool) -> None:
        self.with_chinese = with_chinese
        self._entries = tuple(entry for entry in lexicon.words if has_han(entry[0]))
        own = (word for word, frequency in lexicon.words if frequency != 0)
        self.own = {_fold(word) for word in own if with_chinese or not has_han(word)}
        self._stops = {_fold(word) for word in lexicon.stop_words if with_chinese or not has_han(word)}
        phrases = [term for term in self.own if _JOINT in term or (has_han(term) and not term.isalpha())]
        phrases += [term for term in self._stops if _JOINT in term or has_han(term)]
        self._beginnings = {phrase[:end] for phrase in phrases for end in range(1, len(phrase) + 1)}
        self._may_begin = Memo(lambda token: _fold(token) in self._beginnings)
        self.word = Memo(self._describe)
        self.term = Memo(self._term)
        self.is_content = Memo(lambda token: self.word[_fold(token)].role != "stop")

    def tokenize(self, text: str) -> list[str]:
        """The tokens of a clean text, with each phrase of the lexicon as one."""
        tokens = tokenize(text, self._entries)
        if not self._beginnings:
            return tokens
        for start in list(compress(count(), map(self._may_begin.__getitem__, tokens))):
            if tokens[start] and (end := self._phrase_end(tokens, start)):
                tokens[start:end] = [join(tokens[start:end])] + [""] * (end - start - 1)
        return list(filter(None, tokens))

    def _phrase_end(self, tokens: list[str], start: int) -> int | None:
        longest = None
        for end in range(start + 2, len(tokens) + 1):
            term = _fold(join(tokens[start:end]))
            if term not in self._beginnings:
                break
            if term in self.own or term in self._stops:
                longest = end
        return longest

    def _term(self, token: str) -> str:
        """Empty for a token that cannot be part of a keyword."""
        if token == "\n":
            return token
        term = _fold(token)
        return "" if self.word[term].role in ("stop", "link") else term

    def _describe(self, term: str) -> Word:
        if term in self._stops or not term.strip("_")[:1].isalnum() or len(term) > _LONGEST_WORD:
            return Word("stop")
        if term in self.own:
            return Word("own", 1.0)
        word: Word = (_chinese() if has_han(term) else english).describe(term)
        return word


@lru_cache(maxsize=64)
def _vocabulary(lexicon: Lexicon, with_chinese: bool) -> Vocabulary:
    return Vocabulary(lexicon, with_chinese)


_NO_LEXICON = Lexicon()


def vocabulary_for(text: str, lexicon: Lexicon | None) -> Vocabulary:
    return _vocabulary(lexicon or _NO_LEXICON, has_han(text))


def _fold(token: str) -> str:
    """One spelling for a word's variants in width, case, number and script. It holds no space."""
    if token.isascii():
        return english.base_form(token.replace(" ", _JOINT))
    term = normalize("NFKC", token).replace("’", "'").replace(" ", _JOINT)
    return str(_chinese().simplified(term.lower())) if has_han(term) else english.base_form(term)


@cache
def _chinese() -> ModuleType:
    """Loaded on first use. An import statement would cost as much as the rest of a new word's look-up."""
    from webmine.text import chinese

    return chinese
