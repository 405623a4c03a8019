"""Chinese words: rjieba cuts and tags them, jieba's table says how rare they are, OpenCC simplifies them.

Importing this module loads the dictionary, so only text with Chinese in it does.
"""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

import opencc
import rjieba

from webmine.text.tokens import Entries
from webmine.text.word import Role, Word
from webmine.text.wordlists import listed

_TO_SIMPLIFIED = opencc.OpenCC("t2s")
_RARE = 10.0  # an IDF from which all words count alike, so five sixths of the table need not be kept
_COMMON_ENTRY = re.compile(rb"\n([^ ]++) (\d\.\d)")
_ROLE_OF_TAG: dict[str, Role] = {
    **dict.fromkeys(("c", "d", "df", "e", "f", "m", "mq", "o", "p", "q", "r", "rr", "rz", "t", "u", "y", "z"), "link"),
    **dict.fromkeys(("nr", "nrfg", "nrt", "ns", "nt", "nz", "x"), "name"),
    **dict.fromkeys(("a", "ad", "b", "i"), "modifier"),
    "vn": "action",
    "v": "verb",
}


def may_be_traditional(text: str) -> bool:
    """Far cheaper than converting: GB2312 has the simplified characters and the usual marks but these two."""
    try:
        text.replace("—", "").replace("·", "").encode("gb2312")
    except UnicodeEncodeError:
        return True
    return False


def simplified(text: str) -> str:
    """The text in simplified characters, each in the place of its original."""
    converted: str = _TO_SIMPLIFIED.convert(text)
    return converted if len(converted) == len(text) else text


@lru_cache(maxsize=64)
def cutter(entries: Entries) -> Callable[[str], list[str]]:
    """A segmenter that also knows these words. It needs a dictionary of its own, or they would reach other sites."""
    if not entries:
        return rjieba.cut
    segmenter = rjieba.Jieba()
    for word, frequency in entries:
        segmenter.add_word(simplified(word), frequency, None)
    return segmenter.cut


def describe(word: str) -> Word:
    """Judge a simplified word."""
    if word in listed("stop_zh"):
        return Word("stop")
    rarity = (float(_common_words().get(word.encode(), _RARE)) / _RARE) ** 2
    if word in listed("verbs_zh"):
        return Word("link", rarity / 2)
    if word in listed("vague_zh"):
        return Word("vague", rarity / 2)
    role = _ROLE_OF_TAG.get(_tag(word), "noun")
    return Word("letter" if len(word) == 1 and role != "link" else role, rarity)


def _tag(word: str) -> str:
    tagged = rjieba.tag(word, False)
    if len(tagged) == 1:
        return tagged[0][1]
    # The segmenter guessed this word. It is a name, unless it starts as a number or an adverb does.
    return tagged[0][1] if tagged[0][1] in ("m", "d") else "x"


@cache
def _common_words() -> dict[bytes, bytes]:
    """Read as data: importing jieba takes most of a second and trusts a cache in the shared temporary folder."""
    spec = find_spec("jieba")
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("jieba is not installed. Run: pip install jieba", name="jieba")
    table = Path(spec.origin).with_name("analyse").joinpath("idf.txt").read_bytes()
    return dict(_COMMON_ENTRY.findall(table))
