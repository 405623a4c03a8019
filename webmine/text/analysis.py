"""The one reading of a text that its summary and its keywords share."""

from collections import Counter
from operator import attrgetter, mul

from webmine.text.lexicon import Lexicon
from webmine.text.sentences import Kind, split
from webmine.text.tokens import clean
from webmine.text.vocabulary import vocabulary_for

WINDOW = 2_400
"""The bytes of prose, in UTF-8, that are analysed. A text's beginning shows its subject, and this bounds the cost."""

_LONGEST_TITLE = 200
_RARITY = attrgetter("rarity")


class Analysis:
    """A text's first sentences and their terms.

    `tokens` holds the title and then each sentence, with a line break after each. `stream` holds the term of each
    token between spaces, so that phrases are found and counted by string search. A mark or stop word has an empty
    term, so two spaces in a row are a gap that no phrase crosses.
    """

    def __init__(self, text: str, title: str | None, lexicon: Lexicon | None, window: int = WINDOW) -> None:
        self.title = " ".join(clean((title or "")[:_LONGEST_TITLE]).split())
        self.sentences = _beginning(text, window)
        lines = "\n".join([self.title, *(sentence for sentence, _ in self.sentences), ""])
        self.vocabulary = vocabulary_for(lines, lexicon)
        self.language = "zh" if self.vocabulary.with_chinese and len(lines.encode()) > 1.4 * len(lines) else "en"
        self.tokens = self.vocabulary.tokenize(lines)
        terms = list(map(self.vocabulary.term.__getitem__, self.tokens))
        self.stream = f" {' '.join(terms)} "
        self.title_terms = set(terms[: terms.index("\n")]) - {""}
        self.counts = Counter(filter(None, terms))
        self.counts.pop("\n")
        rarities = map(_RARITY, map(self.vocabulary.word.__getitem__, self.counts))
        self.weights = dict(zip(self.counts, map(mul, self.counts.values(), rarities), strict=True))


def _beginning(text: str, window: int) -> list[tuple[str, Kind]]:
    """A window of prose, and a quarter as much of the headings and rows among it. Code counts only if it is all."""
    searched = text.lstrip()[: 3 * window]
    if len(searched) == 3 * window:
        searched = searched[: searched.rfind("\n", 2 * window) + 1] or searched  # not half a line
    searched = clean(searched)
    kept: list[tuple[str, Kind]] = []
    prose, other = window, window // 4
    for sentence, kind in split(searched):
        if kind in ("sentence", "fragment"):
            kept.append((sentence[:window], kind))
            if (prose := prose - len(sentence.encode())) <= 0:
                break
        elif kind != "code" and other > 0:
            kept.append((sentence[: window // 4], kind))
            other -= len(sentence.encode())
    return kept or [(line.strip(), "code") for line in searched[: window // 4].splitlines() if line.strip()]
